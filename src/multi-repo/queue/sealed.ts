/**
 * Encrypts what goes through the queue. A job tells a worker where to send its token, so only a holder of the key may
 * write one; and whoever can read the queue learns neither the settings nor the findings.
 */
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { Fingerprinter } from '../../scanners/mask/fingerprint.js';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export interface Sealer<Content> {
  seal(content: Content): string;
  /** Gives nothing for a text that was changed, or was sealed with another key. */
  open(text: string): Content | undefined;
}

export function createSealer<Content>(keys: Fingerprinter, purpose: 'job' | 'outcome'): Sealer<Content> {
  const key = keys.deriveKey(`queue ${purpose}`);
  return {
    seal(content) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const parts = [nonce, cipher.update(JSON.stringify(content)), cipher.final(), cipher.getAuthTag()];
      return Buffer.concat(parts).toString('base64');
    },
    open(text) {
      try {
        const bytes = Buffer.from(text, 'base64');
        const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
        decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
        const plain = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
        return JSON.parse(plain.toString());
      } catch {
        return undefined;
      }
    },
  };
}
