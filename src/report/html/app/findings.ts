/** The findings, unpacked. What they are searched and filtered by is worked out once for each row of a table. */
import type { Fact } from '../../../domain/facts.js';
import { pinOf } from '../../../domain/marks.js';
import { isFile, pathWithMember } from '../../../domain/paths.js';
import type { Debate } from '../../../domain/review.js';
import type { FileVersion, Frame, Judgement, PageData } from '../page-data.js';
import { ageOf } from './words.js';

const FOLDER_DEPTH = 2;

export interface ShownFile extends FileVersion {
  readonly folder: string;
  readonly age: string | undefined;
  /** Milliseconds, or NaN. */
  readonly time: number;
  readonly searchText: string;
}

export interface ShownLocation {
  readonly file: ShownFile;
  readonly line: number;
}

export interface ShownJudgement extends Judgement {
  /** The reason less its figures, which findings then share. */
  readonly gist: string;
  readonly searchText: string;
}

export interface ShownFinding {
  readonly id: string;
  readonly fingerprint: string;
  readonly preview: string;
  readonly name: string;
  readonly judgement: ShownJudgement;
  readonly context: readonly string[];
  readonly review: Debate & { readonly facts: readonly Fact[] };
  readonly locationCount: number;
  readonly locations: readonly ShownLocation[];
}

export interface Contents {
  readonly frame: Frame;
  readonly findings: readonly ShownFinding[];
}

function folderOf(path: string): string {
  if (!isFile(path)) return path;
  const folders = path.split('/').slice(0, -1).slice(0, FOLDER_DEPTH);
  return folders.length > 0 ? `${folders.join('/')}/` : '(top folder)';
}

const searchTextOf = (...parts: readonly (string | undefined)[]): string => parts.join('\n').toLowerCase();

function showFile(file: FileVersion, now: number): ShownFile {
  const { repository, path, author, team, commit, date } = file;
  const time = date ? Date.parse(date) : Number.NaN;
  const searchText = searchTextOf(repository, pathWithMember(file), author, team, commit);
  return { ...file, folder: folderOf(path), age: date && ageOf(now - time), time, searchText };
}

function showJudgement(judgement: Judgement): ShownJudgement {
  const { title, ruleId, reason } = judgement;
  const gist = judgement.waivedBy ? reason : reason.replace(/ \([^()]*\)/g, '');
  return { ...judgement, gist, searchText: searchTextOf(title, ruleId, reason) };
}

const at = <Row>(table: readonly Row[], index: number): Row => table[index] as Row;

export function unpack(data: PageData): Contents {
  const now = Date.parse(data.frame.startedAt);
  const files = data.files.map((file) => showFile(file, now));
  const judgements = data.judgements.map(showJudgement);
  const reviews = data.reviews.map(([facts, ballots, moves]) => ({
    facts: facts.map((index) => at(data.facts, index)),
    ballots: ballots.map((index) => at(data.ballots, index)),
    moves: moves.map((index) => at(data.moves, index)),
  }));
  const findings = data.findings.map(
    ([id, fingerprint, preview, name, judgement, context, review, locationCount, locations]): ShownFinding => ({
      id,
      fingerprint,
      preview,
      name,
      judgement: at(judgements, judgement),
      context: at(data.contexts, context),
      review: at(reviews, review),
      locationCount,
      locations: locations.map(([file, line]) => ({ file: at(files, file), line })),
    }),
  );
  return { frame: data.frame, findings };
}

/** An address names a finding by the start of its fingerprint, which no later scan gives to another, or by its id. */
export const isNamed = ({ id, fingerprint }: ShownFinding, name: string): boolean =>
  id === name || pinOf(fingerprint) === name;

/** Whether it blocks or warns. */
export const needsAttention = ({ judgement: { standing } }: ShownFinding): boolean =>
  standing === 'blocking' || standing === 'to-check';
