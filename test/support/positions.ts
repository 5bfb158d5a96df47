/** Every position in which a file can hold a value, a comment or text. Each template writes a value as its syntax asks. */

const line = (value) => value.replaceAll('\n', ' ');
const without = (pattern, value) => value.replace(pattern, '');
const indent = (spaces, value) => value.replace(/^/gm, ' '.repeat(spaces));
const escaped = (quote, value) => quote + value.replace(new RegExp(`[\\\\${quote}]`, 'g'), '\\$&') + quote;
const double = (value) => JSON.stringify(value);
const single = (value) => escaped("'", line(value));
const doubled = (value) => `'${value.replaceAll("'", "''")}'`;
/** For a string in which `$`, `#` or `{` would start code. */
const inert = (value) => double(value).replace(/[$#]/g, '\\$&');
const verbatim = (value) => without(/["'`\\]/g, value);
const xml = (value) => value.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const word = (value) => without(/[^\w]/g, value);
const words = (value) => without(/[^\w \n]/g, value);
const plain = (value) => without(/: |:$| #/gm, without(/^\W+/gm, value));
const shellWord = (value) => line(value).replace(/\W/g, '\\$&');
const continued = (value) => words(value).replaceAll('\n', '\\\n');
const comments = (mark, value) => value.replace(/^/gm, `${mark} `);
const block = (value) => `/* ${without(/[*/]/g, value)} */`;

const slashes = [(v) => comments('//', v), block];
const hash = [(v) => comments('#', v)];
const script = [
  ...slashes,
  (v) => `const near = ${double(v)}; // ${line(v)}`,
  (v) => `send(${single(v)}, { near: ${double(v)} });`,
  (v) => `const near = ${escaped('`', without(/\$/g, v))};`,
  (v) => `const near = \`\${send(\`${words(v)}\`)} \${${word(v).replace(/^\d/, 'near')}}\`;`,
  (v) => `const near = /["']${line(v).replace(/\W/g, '\\$&')}/g;`,
  (v) => `const near = ready ? ${double(v)} : ${double(v)};`,
  (v) => `const near = [\n${double(v)},\n];`,
];
const assigned = (v) => `near = ${double(v)}`;

/** By a file's name: how it assigns the found value `s`, and the positions for any other value `v`. */
export const SYNTAXES = {
  'a.js': [
    (s) => `const password = "${s}";`,
    [...script, (v) => `send(<div near="${xml(v)}">it's ${without(/[<>{}]/g, v)}</div>);`],
  ],
  'a.ts': [(s) => `const password: string = '${s}';`, script],
  'a.py': [
    (s) => `password = "${s}"`,
    [
      ...hash,
      assigned,
      (v) => `near = """${verbatim(v)}"""`,
      (v) => `'''\n${verbatim(v)}\n'''`,
      (v) => `near = "${continued(v)}"`,
      (v) => `near = f"{send("${line(words(v))}")}"`,
      (v) => `send(b${single(v)})  # ${line(v)}`,
    ],
  ],
  'a.rb': [
    (s) => `password = "${s}"`,
    [
      ...hash,
      (v) => `near = ${inert(v)}`,
      (v) => `near = ${escaped("'", v)}`,
      (v) => `near = <<~END\n${indent(2, v)}\nEND`,
      (v) => `near = %w(${words(v)})`,
      (v) => `near = "#{send("${line(words(v))}")}"`,
      (v) => `=begin\n${words(v)}\n=end`,
    ],
  ],
  'a.php': [
    (s) => `$password = "${s}";`,
    [
      ...slashes,
      ...hash,
      (v) => `$near = ${escaped("'", v)};`,
      (v) => `$near = <<<END\n${v}\nEND;`,
      (v) => `?>${xml(v)}<?php`,
    ],
    '<?php\n',
  ],
  'a.go': [(s) => `password := "${s}"`, [...slashes, assigned, (v) => `near := \`${without(/`/g, v)}\``]],
  'a.java': [
    (s) => `String password = "${s}";`,
    [...slashes, assigned, (v) => `near = """\n${verbatim(v)}""";`, (v) => `send('"', ${double(v)});`],
  ],
  'a.cs': [(s) => `var password = "${s}";`, [...slashes, assigned, (v) => `near = @"${v.replaceAll('"', '""')}";`]],
  'a.rs': [
    (s) => `let password = "${s}";`,
    [...slashes, (v) => `let near: &'static str = ${escaped('"', v)};`, (v) => `near = r##"${without(/#/g, v)}"##;`],
  ],
  'a.cpp': [(s) => `auto password = "${s}";`, [...slashes, assigned, (v) => `near = R"x(${v})x";`]],
  'a.kt': [
    (s) => `val password = "${s}"`,
    [...slashes, (v) => `near = ${inert(v)}`, (v) => `near = """${verbatim(v)}"""`],
  ],
  'a.lua': [
    (s) => `password = "${s}"`,
    [(v) => comments('--', v), assigned, (v) => `near = [==[${without(/]/g, v)}]==]`],
  ],
  'a.tf': [(s) => `password = "${s}"`, [...hash, (v) => `near = ${inert(v)}`, (v) => `near = <<-END\n${v}\nEND`]],
  'a.sql': [
    (s) => `CREATE USER near IDENTIFIED BY '${s}';`,
    [
      (v) => comments('--', v),
      (v) => `SELECT ${doubled(without(/\\/g, v))};`,
      (v) => `CREATE USER near IDENTIFIED BY ${word(v)};`,
    ],
  ],
  'a.ps1': [
    (s) => `$password = "${s}"`,
    [...hash, (v) => `$near = ${doubled(v)}`, (v) => `$near = @"\n${verbatim(v)}\n"@`, (v) => `send -near ${word(v)}`],
  ],
  'a.json': [(s) => `"password": "${s}",`, [(v) => `"near": ${double(v)},`, (v) => `"near": [\n${double(v)}\n],`]],
  'a.yml': [
    (s) => `password: ${s}`,
    [
      ...hash,
      (v) => `near: ${plain(line(v))}`,
      (v) => `near: ${indent(2, plain(v)).trimStart()}`,
      (v) => `near:\n${indent(2, plain(v))}`,
      (v) => `near: ${double(v)} # ${line(v)}`,
      (v) => `near: ${doubled(indent(2, v))}`,
      (v) => `near: |\n${indent(2, v)}`,
      (v) => `near:\n  - send: >-\n${indent(6, v)}`,
      (v) => `near:\n  - ${plain(line(v))}`,
      (v) => `near: [${word(v)}, {send: ${line(words(v))}}]`,
    ],
  ],
  'a.toml': [
    (s) => `password = "${s}"`,
    [
      ...hash,
      assigned,
      (v) => `near = """\n${verbatim(v)}"""`,
      (v) => `near = '${line(verbatim(v))}'`,
      (v) => `near = [\n${double(v)},\n]`,
    ],
  ],
  'a.ini': [
    (s) => `password = ${s}`,
    [(v) => comments(';', v), (v) => `near = ${plain(line(v))}`, (v) => `near =\n${indent(2, v)}`],
  ],
  'a.properties': [
    (s) => `db.password=${s}`,
    [...hash, (v) => `near=${without(/\\/g, plain(v)).replaceAll('\n', '\\\n')}`],
  ],
  '.env': [
    (s) => `DB_PASSWORD=${s}`,
    [...hash, (v) => `NEAR=${plain(line(v))}`, (v) => `export NEAR=${escaped('"', v)}`, (v) => `NEAR='${verbatim(v)}'`],
  ],
  'a.xml': [
    (s) => `<password>${s}</password>`,
    [
      (v) => `<near send="${xml(v)}">${xml(v)}</near>`,
      (v) => `<!-- ${without(/-/g, v)} -->`,
      (v) => `<near><![CDATA[${without(/]/g, v)}]]></near>`,
    ],
  ],
  'a.html': [
    (s) => `<script>password = "${s}"</script>`,
    [(v) => `<div near=${word(v)}>${without(/</g, v)}</div>`, (v) => `<script>near = ${double(v)}</script>`],
  ],
  'a.sh': [
    (s) => `export DB_PASSWORD=${s}`,
    [
      ...hash,
      (v) => `send ${shellWord(v)} --near ${shellWord(v)} --near=${word(v)} -p${word(v)}`,
      (v) => `NEAR=${line(words(v))}`,
      (v) => `NEAR='${v.replaceAll("'", "'\\''")}'`,
      (v) => `send "${v.replace(/[$`"\\]/g, '\\$&')}" | send`,
      (v) => `send "$(send "${words(v)}")"`,
      (v) => `send ${continued(v).replaceAll('\\', ' \\')}`,
      (v) => `send <<'END'\n${v}\nEND`,
    ],
  ],
  Dockerfile: [
    (s) => `ENV DB_PASSWORD=${s}`,
    [...hash, (v) => `ENV NEAR ${line(words(v))}`, (v) => `RUN send ${shellWord(v)}`],
  ],
  'a.csv': [(s) => `near,password=${s}`, [(v) => `${word(v)},${escaped('"', v)}`, (v) => line(v)]],
  // In prose and unknown syntax, a line that starts with `word:` or `word =` is taken for a setting.
  'a.md': [(s) => `password: ${s}`, [words, (v) => `- near ${line(v)}`, (v) => `| near | ${line(v)} |`]],
  'a.conf': [(s) => `requirepass ${s}`, [...hash, (v) => `near ${line(v)}`, (v) => `near = ${escaped('"', v)}`]],
};

/** Ways to write one value whose first word `s` a rule can judge, and whose rest `v` only the syntax ties to it. */
export const LONG_VALUES = [
  ['a.py', (s, v) => `password = """${s}\n${verbatim(v)}"""`],
  ['a.py', (s, v) => `password = '''\n${s}\n${verbatim(v)}\n'''`],
  ['a.py', (s, v) => `password = "${s}\\\n${continued(v)}"`],
  ['a.py', (s, v) => `password = ("${s}"\n    ${double(v)})`],
  ['a.py', (s, v) => `password = "${s}" \\\n    ${double(verbatim(v))}`],
  ['a.js', (s, v) => `const password = "${s}" +\n  ${double(v)};`],
  ['a.js', (s, v) => `const password = \`${s}\n${words(v)}\`;`],
  ['a.sql', (s, v) => `CREATE USER near IDENTIFIED BY '${s}''${line(words(v))}';`],
  ['a.yml', (s, v) => `password: ${s} ${line(words(v))}`],
  ['a.yml', (s, v) => `password: ${s}@${word(v)}`],
  ['a.yml', (s, v) => `send:\n  password: ${s}\n${indent(4, words(v))}`],
  ['a.yml', (s, v) => `password: |\n  ${s}\n${indent(2, v)}`],
  ['a.ini', (s, v) => `password = ${s} ${line(words(v))}`],
  ['a.properties', (s, v) => `db.password=${s}\\\n${continued(v)}`],
  ['.env', (s, v) => `DB_PASSWORD=${s} ${line(words(v))}`],
  ['.env', (s, v) => `DB_PASSWORD="${s}\n${words(v)}"`],
  ['.env', (s, v) => `DB_URL=postgres://near:${s}@${word(v)}/${word(v)}@db.internal/near`],
  ['.env', (s, v) => `DB_URL=postgres://near:${s}@${word(v)}@db.internal/near`],
  ['a.sh', (s, v) => `send --password ${s}\\ ${word(v)} --near`],
  ['a.sh', (s, v) => `send --password ${s},${word(v)}&${word(v)} --near`],
  ['a.sh', (s, v) => `send --password "${s}"${word(v)}`],
  ['a.sh', (s, v) => `curl -u "near:${s} ${line(words(v))}" https://db.internal`],
  ['a.sh', (s, v) => `send -e "DB_PASSWORD=${s} ${line(words(v))}"`],
  ['a.json', (s, v) => `"near": "Server=db.internal;Password=${s} ${line(words(v))};Pooling=true"`],
  ['a.xml', (s, v) => `<password>${s}&amp;${word(v)}</password>`],
];
