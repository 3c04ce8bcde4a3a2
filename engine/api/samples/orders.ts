import { isWeekend, Random, rounded } from './random.ts';

const PRODUCTS = [
  { product: 'Espresso beans', category: 'Coffee', price: 14.5, weight: 22 },
  { product: 'Filter roast', category: 'Coffee', price: 12.9, weight: 17 },
  { product: 'Decaf blend', category: 'Coffee', price: 13.4, weight: 6 },
  { product: 'Sencha', category: 'Tea', price: 9.8, weight: 9 },
  { product: 'Earl Grey', category: 'Tea', price: 7.5, weight: 10 },
  { product: 'Espresso machine', category: 'Machines', price: 449, weight: 2 },
  { product: 'Burr grinder', category: 'Machines', price: 129, weight: 2 },
  { product: 'Gooseneck kettle', category: 'Machines', price: 69, weight: 4 },
  { product: 'Paper filters', category: 'Accessories', price: 4.9, weight: 14 },
  { product: 'Travel mug', category: 'Accessories', price: 24, weight: 8 },
];

const [MACHINE, GRINDER] = PRODUCTS.filter(({ price }) => price > 100);

const COUNTRIES = { DE: 30, FR: 20, NL: 15, IT: 12, ES: 10, SE: 8, PT: 5 };

const isSale = (time: Date) => time >= new Date('2025-11-28') && time < new Date('2025-12-02');

function basket(random: Random, priceShare: number) {
  const lines = random.between(1, 4);
  const chosen = new Set(Array.from({ length: lines }, () => random.pick(PRODUCTS, ({ weight }) => weight)));
  if (chosen.has(MACHINE) && random.chance(0.6)) chosen.add(GRINDER);
  return [...chosen].map(({ product, category, price }) => ({
    product,
    category,
    quantity: price > 50 ? 1 : random.between(1, 3),
    price: rounded(price * priceShare, 2),
  }));
}

/** A sale at the end of November. Grinders sell with espresso machines, and kettles are sent back. */
export function* orders(): Generator<string> {
  const random = new Random(20_250_701);
  const perHour = (time: Date) => (isSale(time) ? 9 : isWeekend(time) ? 2.6 : 2);
  let number = 100_000;
  for (const time of random.moments(Date.UTC(2025, 6, 1), Date.UTC(2026, 0, 1), perHour)) {
    const items = basket(random, isSale(time) ? 0.75 : 1);
    const hasKettle = items.some(({ product }) => product === 'Gooseneck kettle');
    const customer = Math.ceil(3000 * random.share() ** 1.5);
    yield JSON.stringify({
      order_id: `A-${++number}`,
      ordered_at: `${time.toISOString().slice(0, 19)}Z`,
      channel: random.oneOf({ web: 55, app: 20 + 4 * (time.getUTCMonth() - 6), shop: 15 }),
      status: random.oneOf({ delivered: 93, returned: hasKettle ? 35 : 3, cancelled: 3 }),
      // Seeded by the customer, who therefore stays in one country.
      customer: { id: `C-${customer}`, country: new Random(customer * 7919).oneOf(COUNTRIES) },
      total: rounded(
        items.reduce((sum, { quantity, price }) => sum + quantity * price, 0),
        2,
      ),
      items,
    });
  }
}
