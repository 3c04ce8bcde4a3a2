import { safeStorage } from 'electron';
import type { Keychain } from '../engine/cluster/connection/keychain.ts';

/** Encrypts the secrets of cluster connections with a key that the system keeps. */
export const keychain: Keychain = {
  async available() {
    // On a Linux desktop with no keyring, the key is one that everybody knows.
    if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text')
      return false;
    return safeStorage.isAsyncEncryptionAvailable();
  },
  encrypt: (text) => safeStorage.encryptStringAsync(text),
  decrypt: async (sealed) => (await safeStorage.decryptStringAsync(sealed)).result,
};
