import { isWeekend, Random, rounded } from './random.ts';

const MODELS = [
  { make: 'Toyota', model: 'Corolla', body: 'sedan', fuel: 'hybrid', price: 24_500, weight: 12 },
  { make: 'Toyota', model: 'RAV4', body: 'SUV', fuel: 'hybrid', price: 33_000, weight: 14 },
  { make: 'Ford', model: 'F-150', body: 'pickup', fuel: 'petrol', price: 47_000, weight: 13 },
  { make: 'Ford', model: 'Mustang', body: 'convertible', fuel: 'petrol', price: 41_000, weight: 4 },
  { make: 'Honda', model: 'Civic', body: 'sedan', fuel: 'petrol', price: 25_500, weight: 10 },
  { make: 'Honda', model: 'CR-V', body: 'SUV', fuel: 'petrol', price: 32_000, weight: 9 },
  { make: 'Hyundai', model: 'Tucson', body: 'SUV', fuel: 'petrol', price: 29_500, weight: 6 },
  { make: 'Hyundai', model: 'Ioniq 5', body: 'SUV', fuel: 'electric', price: 44_000, weight: 4 },
  { make: 'Tesla', model: 'Model 3', body: 'sedan', fuel: 'electric', price: 42_000, weight: 6 },
  { make: 'Volkswagen', model: 'Golf', body: 'hatchback', fuel: 'petrol', price: 28_000, weight: 6 },
  { make: 'BMW', model: 'X5', body: 'SUV', fuel: 'diesel', price: 68_000, weight: 3 },
  { make: 'Porsche', model: '911', body: 'convertible', fuel: 'petrol', price: 128_000, weight: 0.5 },
];

const COLORS = { white: 26, black: 22, grey: 19, silver: 11, blue: 10, red: 9, green: 3 };
const REGIONS = { West: 30, South: 34, Midwest: 20, Northeast: 16 };

const START = Date.UTC(2024, 0, 1);
const END = Date.UTC(2026, 0, 1);

/** 1 in July and 0 in January. */
const summer = (time: Date) => (1 - Math.cos((time.getUTCMonth() / 6) * Math.PI)) / 2;

/** Electric cars gain, most of all in the West. Convertibles sell in summer, and December has the discounts. */
export function* carSales(): Generator<string> {
  const random = new Random(20_240_101);
  const perHour = (time: Date) => (isWeekend(time) ? 0.9 : 0.5) * (1 + 0.35 * summer(time));
  yield 'sold,make,model,body,fuel,color,region,condition,year,mileage,price,discount,financed';
  for (const time of random.moments(START, END, perHour)) {
    const region = random.oneOf(REGIONS);
    const electricPull =
      (0.4 + (2.4 * (time.getTime() - START)) / (END - START)) * (region === 'West' ? 2 : 1);
    const { make, model, body, fuel, price } = random.pick(MODELS, (car) => {
      if (car.fuel === 'electric') return car.weight * electricPull;
      return car.body === 'convertible' ? car.weight * (0.2 + 2 * summer(time)) : car.weight;
    });
    const age = random.chance(0.55) ? 0 : random.between(1, 5);
    const mileage = age === 0 ? random.between(3, 40) : Math.round(random.around(age * 11_500, 0.3));
    const discount = rounded(random.around(time.getUTCMonth() === 11 ? 0.1 : 0.035, 0.35), 3);
    const paid = random.around(price, 0.07) * 0.87 ** age * (1 - discount);
    const car = [make, model, body, fuel, random.oneOf(COLORS), region];
    const wear = [age === 0 ? 'new' : 'used', time.getUTCFullYear() - age, mileage];
    const deal = [Math.round(paid / 10) * 10, discount, random.chance(age === 0 ? 0.8 : 0.45)];
    yield [time.toISOString().slice(0, 10), ...car, ...wear, ...deal].join(',');
  }
}
