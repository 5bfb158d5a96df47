/** The names that stand in a location's path for content that is in no file. */
export const COMMIT_MESSAGE = '(commit message)';
export const TAG_MESSAGE = '(tag message)';
export const TAGGED_BLOB = '(tagged blob)';
export const STANDARD_INPUT = '(standard input)';

export const isMessage = (path: string): boolean => path === COMMIT_MESSAGE || path === TAG_MESSAGE;

/** A file's path may begin with a parenthesis too, as `(auth)/login.tsx` does. */
export const isFile = (path: string): boolean => !isMessage(path) && path !== TAGGED_BLOB && path !== STANDARD_INPUT;

/** Names a file, or a member of one, as in `app.tgz!conf/app.env`. */
export function pathWithMember<Text extends string>(at: {
  readonly path: Text;
  readonly member?: Text | undefined;
}): Text {
  return at.member === undefined ? at.path : (`${at.path}!${at.member}` as Text);
}
