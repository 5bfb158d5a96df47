import { expect, it } from 'vitest';
import { sandbox } from '../../support/sandbox.js';
import { random, toolReporting } from './stand-ins.js';

it("raises a random value that another tool's provider rule matched, whatever our generic rule thinks", async () => {
  const [box, value] = [sandbox(), `ZQX${random.chars(37)}`];
  box.write({ 'app.yml': `cache_key: ${value}\n` });
  toolReporting(box, 'gitleaks', { value, RuleID: 'generic-api-key' });
  expect((await box.scan()).verdict).toBe('PASS');
  toolReporting(box, 'gitleaks', { value });
  expect((await box.scan()).verdict).not.toBe('PASS');
});
