// From a GitHub event to the flags of a scan: which commits are new, and whose settings and waivers count.

const SCOPES = ['auto', 'tree', 'history'];

function required(value, what) {
  if (value === undefined) throw new Error(`Cannot fetch ${what}. Give actions/checkout \`fetch-depth: 0\`.`);
  return value;
}

/** A pull request, or the merge queue's trial of one. */
function proposalOf({ pull_request: pull, merge_group: group }) {
  if (pull) return { branch: pull.base.ref, base: pull.base.sha, head: pull.head.sha };
  if (group) return { branch: group.base_ref.replace('refs/heads/', ''), base: group.base_sha, head: group.head_sha };
  return undefined;
}

/** The event's base can lag behind its branch, and what the branch has gained since is not the proposal's doing. */
function proposalFlags({ base, head }, baseTip, checkout) {
  const known = checkout.join([required(checkout.commit(base), 'the base'), baseTip]);
  return ['--range', `${known}..${required(checkout.commit(head), 'the head')}`];
}

/**
 * New is what neither the branch had before nor the default branch has, so merging or rebasing brings in no old finding.
 * A new branch has no `before`, and after a force push the remote may have lost it.
 */
function pushFlags({ before, after }, defaultTip, checkout) {
  const head = required(checkout.commit(after), 'the pushed commit');
  const known = [checkout.commit(before), defaultTip].filter((commit) => commit !== undefined);
  return known.length > 0 ? ['--range', `${checkout.join(known)}..${head}`] : ['--history'];
}

/** Undefined when there is nothing to scan. */
export function planScan({ scope, eventName, event, ref }, checkout) {
  if (!SCOPES.includes(scope)) throw new Error(`The input "scope" takes ${SCOPES.join(', ')}.`);
  if (eventName === 'push' && event.deleted) return undefined;

  const proposal = proposalOf(event);
  const hasCommits = proposal !== undefined || eventName === 'push';
  if (scope === 'history' || (scope === 'auto' && hasCommits)) checkout.deepen();

  // The default branch answers for itself. A schedule runs only there, and its event may not name the repository.
  const branch = proposal?.branch ?? event.repository?.default_branch;
  const isOwnBase = !proposal && (branch === undefined || ref === `refs/heads/${branch}`);
  // The tip, not the commit in the event, so that a waiver which has since been merged counts when the job is run again.
  const baseTip = isOwnBase ? undefined : required(checkout.branch(branch), 'the base branch');
  const settings = baseTip === undefined ? [] : ['--settings-from', baseTip];

  if (scope === 'history') {
    checkout.fetchAllRefs();
    return ['--history', ...settings];
  }
  if (scope === 'tree' || !hasCommits) return settings;
  return [
    ...(proposal ? proposalFlags(proposal, baseTip, checkout) : pushFlags(event, baseTip, checkout)),
    ...settings,
  ];
}
