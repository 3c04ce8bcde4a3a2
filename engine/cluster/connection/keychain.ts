/** The system's keychain, as Electron's `safeStorage` offers it. */
export interface Keychain {
  available(): Promise<boolean>;
  encrypt(text: string): Promise<Buffer>;
  decrypt(sealed: Buffer): Promise<string>;
}
