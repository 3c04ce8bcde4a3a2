/** Seeded random choices, so that a sample is the same on every computer and its examples hold. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From 0 up to 1, by the minimal standard generator of Park and Miller. */
  share(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  chance(probability: number): boolean {
    return this.share() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.share() * (most - least + 1));
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(this.share())) * Math.cos(2 * Math.PI * this.share());
  }

  /** Log-normal: mostly near the median, with a long tail above it. */
  around(median: number, spread: number): number {
    return median * Math.exp(spread * this.normal());
  }

  pick<Item>(items: readonly Item[], weightOf: (item: Item) => number = () => 1): Item {
    let left = this.share() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (left -= weightOf(item)) < 0) ?? items[0];
  }

  /** One of the keys, each as likely as its value says. */
  oneOf<Key extends string>(weights: Readonly<Record<Key, number>>): Key {
    return this.pick(Object.keys(weights) as Key[], (key) => weights[key]);
  }

  /** About `perHour(time)` moments in each hour from `start` to `end`, in order. */
  *moments(start: number, end: number, perHour: (time: Date) => number): Generator<Date> {
    for (let time = start; time < end;) {
      const moment = new Date(time);
      yield moment;
      time += (-Math.log(this.share()) * 3_600_000) / perHour(moment);
    }
  }
}

export const rounded = (value: number, decimals: number) => Number(value.toFixed(decimals));

export const isWeekend = (time: Date) => time.getUTCDay() % 6 === 0;
