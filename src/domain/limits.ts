/** The stated limits of a scan. Past one, the scan is refused or reported as incomplete; it never passes. */
const MIB = 1024 * 1024;

export const MAX_FILE_BYTES = 1024 * MIB;
/** Distinct values in one scan. */
export const MAX_CANDIDATES = 200_000;
/** Matches in one file, besides those proven harmless. Past it, only new tokens and keys are listed. */
export const MAX_HITS_PER_FILE = 100_000;
export const MAX_DECODE_DEPTH = 5;
/** Containers within containers. A compressed tar counts once. */
export const MAX_CONTAINER_DEPTH = 8;
/** These are for one outermost container, with all that is nested in it. */
export const MAX_MEMBERS = 500_000;
export const MAX_EXPANDED_BYTES = 64 * 1024 * MIB;
/** Past `MIN_EXPANSION_ALLOWED`, it may expand to no more than this many times its size. */
export const MAX_EXPANSION_RATIO = 100;
export const MIN_EXPANSION_ALLOWED = 256 * MIB;
/** A PDF or a database, which must be in memory to be opened. */
export const MAX_HELD_BYTES = 256 * MIB;
/** A spec, settings or notes file. */
export const MAX_CONFIG_BYTES = MIB;
