// Python's `random.Random(seed)`, a Mersenne Twister, so that a seed plays alike in both hosts.

const SIZE = 624;
const MIDDLE = 397;

/** A seeded generator of random numbers. */
export class Random {
  #words = new Uint32Array(SIZE);
  #next = 0;

  constructor(seed: number) {
    const size = Math.abs(seed);
    const key = size < 2 ** 32 ? [size] : [size % 2 ** 32, Math.floor(size / 2 ** 32)];
    const words = this.#words;
    const spread = (place: number, factor: number) =>
      Math.imul(this.#at(place - 1) ^ (this.#at(place - 1) >>> 30), factor);
    words[0] = 19650218;
    for (let place = 1; place < SIZE; place++) words[place] = spread(place, 1812433253) + place;
    let place = 1;
    const mix = (factor: number, added: number) => {
      words[place] = (this.#at(place) ^ spread(place, factor)) + added;
      if (++place === SIZE) [words[0], place] = [this.#at(SIZE - 1), 1];
    };
    for (let round = 0; round < SIZE; round++)
      mix(1664525, (key[round % key.length] ?? 0) + (round % key.length));
    for (let round = 1; round < SIZE; round++) mix(1566083941, -place);
    words[0] = 0x80000000;
  }

  #at(place: number): number {
    return this.#words[place % SIZE] ?? 0;
  }

  /** Up to 32 random bits. */
  #bits(count: number): number {
    const place = this.#next;
    const joined = (this.#at(place) & 0x80000000) | (this.#at(place + 1) & 0x7fffffff);
    let word = this.#at(place + MIDDLE) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    [this.#words[place], this.#next] = [word, (place + 1) % SIZE];
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> (32 - count);
  }

  /** From 33 to 64 random bits. */
  longBits(count: number): bigint {
    return BigInt(this.#bits(32)) | (BigInt(this.#bits(count - 32)) << 32n);
  }

  fraction(): number {
    return (this.#bits(27) * 2 ** 26 + this.#bits(26)) / 2 ** 53;
  }

  below(count: number): number {
    for (;;) {
      const number = this.#bits(32 - Math.clz32(count));
      if (number < count) return number;
    }
  }
}
