/** Tells a passphrase from a message about one. */

const WORDS = /^(?:[a-z]{3,15}(?: [a-z]{3,15}){2,23}|[A-Z][a-z]{2,14}(?: [A-Z][a-z]{2,14}){2,11})(?: ?\d{1,4})?$/;
/** A sentence needs some of these, and a list of words drawn by chance seldom has one. */
const GRAMMAR = new RegExp(
  String.raw`\b(?:the|and|for|not|you|your|are|was|has|have|been|this|that|with|from|must|should|cannot|can|does|will|` +
    'please|enter|invalid|incorrect|required|missing|here|used|when|der|die|das|und|nicht|ist|les|des|une|pas|est|' +
    String.raw`votre|del|los|para|una|non|het|een|niet|pass\w*|secret|tokens?|keys?|api|user\w*|login)\b`,
  'i',
);

/** Three words or more, with no grammar between them. */
export const isPassphrase = (value: string): boolean => WORDS.test(value) && !GRAMMAR.test(value);
