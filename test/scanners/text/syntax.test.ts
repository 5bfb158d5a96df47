import { expect, test } from 'vitest';
import { Syntax } from '../../../src/scanners/text/syntax/index.js';
import { enclosingNames, holderOf } from '../../../src/scanners/text/syntax/structure.js';
import { seeded } from '../../support/random.js';

const namesOf = (path, text) => {
  const syntax = new Syntax(text, path);
  const names = syntax.tokensIn(0, text.length).filter(({ kind }) => kind === 'name');
  return names.map((token) => syntax.textOf(token)).join(' ');
};

test.each([
  ['a.py', 'a = """x\ny = 1"""  # z\nb = f"{c["x"]}"', 'a b f'],
  ['a.js', 'a = `x ${b(`y`)} z`; c = /["x]/; d = e / f', 'a c d e f'],
  ['a.tsx', 'a = <B c="x" d={e}>it\'s y {f}</B>; g', 'a B c d e f B g'],
  ['a.rb', 'a = <<~END\n  x = y\nEND\nb = %w(x (y) z)\nc = "#{d("x")}"', 'a END b c'],
  ['a.php', '<p>x</p><?php $a = "x\ny"; ?> z', 'php $a'],
  ['a.rs', 'fn a<\'b>(c: &\'b str) { r#"x"y"#; \'"\'; d }', 'fn a b c b str r d'],
  ['a.go', 'a := `x\\`; b', 'a b'],
  ['a.sql', 'CREATE USER x IDENTIFIED BY y; -- z', 'CREATE USER IDENTIFIED BY'],
  ['a.yml', 'a: |\n  x: y\nb: x\n  y\nc:\n  - d: "x\n      y: z"\n    e: {f: x}\n  - G_H=x', 'a b c d e f G_H'],
  ['a.toml', '[a]\nb = """\nx = y\n"""\nc = [\n "x",\n]\nd = 1', 'a b c d'],
  ['.env', 'export A=x y=z\nB="x\ny=z"\nC=x\\\ny=z\nD=1', 'export A B C D'],
  ['a.xml', '<a b="x">y <!-- <z> --><![CDATA[<z>]]></a>', 'a b a'],
  ['a.vue', '<script>a = "x"</script>', 'script a script'],
  ['a.sh', 'A=x y\nb --c=x -dy z \\\n y | e <<END\nx y\nEND\nexport F="x\ny z"', 'A b --c -d e END export F'],
  ['a.csv', 'x=y,z', ''],
  ['notes', 'a: x y: z\nx y\nx:y', 'a'],
])('finds the names of %s', (path, text, names) => {
  expect(namesOf(path, text)).toBe(names);
  expect(namesOf(path, text.replaceAll('\n', '\r\n'))).toBe(names);
});

test.each([
  ['a.py', 'key: str = b"V"', 'key', undefined],
  ['a.py', 'db.connect(user="x", key="V")', 'key', 'db.connect'],
  ['a.json', '{"key": "V"}', 'key', undefined],
  ['a.php', "define('A_KEY', 'V');", 'A_KEY', undefined],
  ['a.js', 'login("x", "V")', undefined, 'login'],
  ['a.yml', 'key: |\n  V', 'key', undefined],
  ['a.xml', '<key>V</key>', 'key', undefined],
  ['a.sh', 'run --key V', '--key', undefined],
])('tells what a value is given to in %s: %s', (path, text, name, call) => {
  const syntax = new Syntax(text, path);
  const holder = holderOf(syntax, text.indexOf('V'));
  expect([holder.name && syntax.textOf(holder.name), holder.call]).toEqual([name, call]);
});

test.each([
  ['a.yml', 'test:\n  x: 1\nlive:\n  db:\n    user: x\n    key: V', [['db'], ['live']]],
  ['a.ini', '[test]\nx = 1\n[live]\nkey = V', [['live']]],
  ['a.py', 'class Kind(Enum):\n    A = 1\n\n    KEY = "V"', [['class', 'Kind', 'Enum']]],
])('tells what encloses a value in %s', (path, text, names) => {
  expect(enclosingNames(new Syntax(text, path), text.indexOf('V'))).toEqual(names);
});

test('reads any text to its end, and leaves only white space between tokens', () => {
  const random = seeded(1);
  const pieces = [...'"\'`\\/<>{}[]()$#%=:;-|&!@?*, \t\n\n', '\r\n', 'ab', 'END', '<<', '"""', '<a ', '1', ': ', '- '];
  for (const path of 'js py rb php cs rs pl sql ps1 lua yml toml xml sh txt'.split(' ').map((it) => `a.${it}`)) {
    for (let round = 0; round < 200; round++) {
      const text = Array.from({ length: 30 }, () => pieces[random.int(pieces.length)]).join('');
      let at = 0;
      for (const { start, end } of [...new Syntax(text, path).tokensIn(0, text.length), { start: text.length }]) {
        if (start < at || text.slice(at, start).trim()) expect.fail(`${path}: ${JSON.stringify(text)} at ${at}`);
        at = end;
      }
    }
  }
});
