import { isWeekend, Random, rounded } from './random.ts';

const ROUTES = [
  { service: 'web', method: 'GET', path: '/', latency: 18, bytes: 24_000, weight: 18 },
  { service: 'web', method: 'GET', path: '/pricing', latency: 22, bytes: 31_000, weight: 6 },
  { service: 'web', method: 'GET', path: '/static/app.js', latency: 6, bytes: 310_000, weight: 8 },
  { service: 'catalog', method: 'GET', path: '/api/products', latency: 45, bytes: 12_000, weight: 15 },
  { service: 'catalog', method: 'GET', path: '/api/reviews', latency: 60, bytes: 7500, weight: 6 },
  { service: 'search', method: 'GET', path: '/api/search', latency: 120, bytes: 9000, weight: 12 },
  { service: 'search', method: 'GET', path: '/api/suggest', latency: 25, bytes: 600, weight: 7 },
  { service: 'auth', method: 'POST', path: '/api/login', latency: 85, bytes: 450, weight: 7 },
  { service: 'auth', method: 'POST', path: '/api/logout', latency: 12, bytes: 120, weight: 2 },
  { service: 'checkout', method: 'PUT', path: '/api/cart', latency: 55, bytes: 1400, weight: 9 },
  { service: 'checkout', method: 'DELETE', path: '/api/cart', latency: 40, bytes: 150, weight: 2 },
  { service: 'checkout', method: 'POST', path: '/api/orders', latency: 240, bytes: 2100, weight: 8 },
];

/** `delay` is the network's, in milliseconds. */
const CITIES = [
  { country: 'US', lat: 40.71, lon: -74.01, delay: 4, weight: 16 },
  { country: 'US', lat: 37.77, lon: -122.42, delay: 14, weight: 11 },
  { country: 'US', lat: 41.88, lon: -87.63, delay: 7, weight: 7 },
  { country: 'CA', lat: 43.65, lon: -79.38, delay: 6, weight: 5 },
  { country: 'BR', lat: -23.55, lon: -46.63, delay: 35, weight: 7 },
  { country: 'GB', lat: 51.51, lon: -0.13, delay: 18, weight: 11 },
  { country: 'DE', lat: 52.52, lon: 13.4, delay: 22, weight: 10 },
  { country: 'FR', lat: 48.86, lon: 2.35, delay: 20, weight: 7 },
  { country: 'NG', lat: 9.06, lon: 7.49, delay: 50, weight: 3 },
  { country: 'IN', lat: 12.97, lon: 77.59, delay: 60, weight: 10 },
  { country: 'JP', lat: 35.68, lon: 139.69, delay: 45, weight: 8 },
  { country: 'AU', lat: -33.87, lon: 151.21, delay: 70, weight: 5 },
];

/** Ranges that are reserved for documentation and for private networks, so no address is anyone's. */
const NETWORKS = ['192.0.2.', '198.51.100.', '203.0.113.', '10.0.1.', '10.0.2.', '10.1.0.', '2001:db8::'];

const MESSAGES: Record<string, string[]> = {
  200: ['request completed', 'request completed from cache', 'request completed after one retry'],
  301: ['redirected to the canonical address'],
  400: ['request rejected: invalid parameter', 'request rejected: malformed body'],
  401: ['authentication failed: session expired', 'authentication failed: wrong password'],
  404: ['resource not found'],
  429: ['rate limit exceeded'],
  500: ['unhandled exception in request handler', 'database connection reset'],
  503: ['payment gateway unavailable: connection pool exhausted'],
  504: ['payment gateway timeout: no answer from upstream'],
};

const START = Date.UTC(2026, 2, 2);
const END = Date.UTC(2026, 2, 16);
const OUTAGE = { from: new Date('2026-03-10T12:00Z'), to: new Date('2026-03-10T18:00Z') };
const SLOW_RELEASE = new Date('2026-03-12T09:00Z');

function newClient(random: Random, number: number) {
  const { country, lat, lon, delay } = random.pick(CITIES, ({ weight }) => weight);
  const near = (degrees: number) => rounded(degrees + 0.3 * random.normal(), 4);
  const device = random.oneOf({ desktop: 50, mobile: 44, bot: 6 });
  const address = random.pick(NETWORKS) + random.between(1, 254);
  const user = device !== 'bot' && random.chance(0.8) ? `u-${1000 + number}` : undefined;
  return { country, location: { lat: near(lat), lon: near(lon) }, delay, device, address, user };
}

function statusOf(random: Random, service: string, isBot: boolean, isDown: boolean): number {
  if (isDown && random.chance(0.8)) return random.chance(0.65) ? 503 : 504;
  const unauthorized = service === 'auth' ? 12 : 0.3;
  const refusals = { 400: 1, 401: unauthorized, 404: isBot ? 25 : 2, 429: isBot ? 10 : 0 };
  return Number(random.oneOf<string>({ 200: 93, 301: 2, ...refusals, 500: 0.4 }));
}

function perHour(time: Date): number {
  const daylight = 1 + 0.6 * Math.cos(((time.getUTCHours() - 15) / 12) * Math.PI);
  return (isWeekend(time) ? 110 : 164) * daylight;
}

/** Checkout fails on the afternoon of 10 March, search is slower from the 12th, and bots get the 404s. */
export function* webLogs(): Generator<string> {
  const random = new Random(20_260_302);
  const clients = Array.from({ length: 2000 }, (_, number) => newClient(random, number));
  for (const time of random.moments(START, END, perHour)) {
    const client = clients[Math.floor(clients.length * random.share() ** 1.6)];
    const isFailing = (service: string) => service === 'checkout' && time >= OUTAGE.from && time < OUTAGE.to;
    // Clients retry what fails.
    const route = random.pick(ROUTES, ({ service, weight }) => (isFailing(service) ? 4 * weight : weight));
    const status = statusOf(random, route.service, client.device === 'bot', isFailing(route.service));
    const slowdown = route.service === 'search' && time >= SLOW_RELEASE ? 2.5 : 1;
    const latency = client.delay + random.around(status > 500 ? 2500 : route.latency * slowdown, 0.5);
    const tags = [client.device, random.oneOf({ stable: 9, canary: 1 }), ...(latency > 500 ? ['slow'] : [])];
    yield JSON.stringify({
      '@timestamp': time,
      service: route.service,
      method: route.method,
      path: route.path,
      status,
      bytes: Math.round(random.around(status === 200 ? route.bytes : 220, 0.35)),
      latency_ms: rounded(latency, 1),
      client_ip: client.address,
      country: client.country,
      location: client.location,
      user_id: client.user,
      tags,
      message: `${route.method} ${route.path} ${random.pick(MESSAGES[status])}`,
    });
  }
}
