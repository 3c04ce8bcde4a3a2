import { execSync } from 'node:child_process';
import { findOrInstallChromium } from './chromium.ts';

/** Runs once, before the tests of the built product, so that they never see a stale build. */
export function setup() {
  execSync('npm run --silent build', { stdio: 'inherit', env: { ...process.env, NODE_ENV: 'production' } });
  process.env.AGGSCOPE_CHROMIUM ??= findOrInstallChromium();
}
