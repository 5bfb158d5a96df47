/** The stated limits of a scan. Past one, the scan is refused or reported as incomplete; it never passes. */
const MIB = 1024 * 1024;

export const MAX_FILE_BYTES = 1024 * MIB;
/** Distinct values in one scan. */
export const MAX_CANDIDATES = 200_000;
/** Matches in one file, besides those proven harmless. Past it, only new tokens and keys are listed. */
export const MAX_HITS_PER_FILE = 100_000;
export const MAX_DECODE_DEPTH = 5;
/** A spec, settings or notes file. */
export const MAX_CONFIG_BYTES = MIB;
