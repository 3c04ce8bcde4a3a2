import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function candidates() {
  const { PATH = '', PROGRAMFILES = '', LOCALAPPDATA = '' } = process.env;
  return [
    chromium.executablePath(),
    ...COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA].map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
  ];
}

function installers() {
  const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  return [
    ...(canUseApt ? ['apt-get update -qq && apt-get install -y -qq chromium'] : []),
    'npx playwright-core install --no-shell chromium',
  ];
}

export function findOrInstallChromium(): string {
  const find = () => candidates().find((path) => existsSync(path));
  for (const installer of installers()) {
    if (find()) break;
    try {
      execSync(installer, { stdio: 'inherit' });
    } catch {
      console.error(`Could not install Chromium with: ${installer}`);
    }
  }
  const found = find();
  if (!found) throw new Error('Install Chromium or Chrome, or name its executable in AGGSCOPE_CHROMIUM.');
  return found;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.AGGSCOPE_CHROMIUM ?? findOrInstallChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}
