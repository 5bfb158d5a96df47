/** The two digests of a version 1 waiver file. Their inputs and costs are part of that format and must not change. */
import { createHmac, randomBytes, scrypt } from 'node:crypto';

/** 16 MiB, and some tens of milliseconds, for each guess. */
const SCRYPT_COST = { N: 2 ** 14, r: 8, p: 1 };
const DIGEST_BYTES = 16;

export const newSalt = (): string => randomBytes(8).toString('hex');
export const saltOf = (digest: string): string => digest.split(':')[1] as string;
export const isSlow = (digest: string): boolean => digest.startsWith('scrypt:');

export function quickDigest(salt: string, value: string): string {
  return `sha256:${salt}:${createHmac('sha256', salt).update(value).digest().toString('hex', 0, DIGEST_BYTES)}`;
}

/** Runs on Node's thread pool, so several use several cores. */
export function slowDigest(salt: string, value: string): Promise<string> {
  return new Promise((resolve, reject) => {
    scrypt(value, salt, DIGEST_BYTES, SCRYPT_COST, (error, key) =>
      error ? reject(error) : resolve(`scrypt:${salt}:${key.toString('hex')}`),
    );
  });
}

/**
 * Vouches for many waivers at the price of one slow digest. Someone who has all the values saves time by it. Someone
 * who lacks one still pays a slow digest for each guess, even if they have all the others.
 */
export function batchDigest(
  salt: string,
  members: readonly (readonly [digest: string, value: string])[],
): Promise<string> {
  return slowDigest(salt, JSON.stringify(members.toSorted(([a], [b]) => (a < b ? -1 : 1))));
}
