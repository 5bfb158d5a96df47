/** Containers that the real tools made, and a real registry on loopback. */
import { execFileSync, spawn } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { image, raisedAt } from '../support/containers.js';
import { freePort } from '../support/free-port.js';
import { seeded } from '../support/random.js';
import { findProgram, sandbox } from '../support/sandbox.js';

const random = seeded('real containers');
const token = random.githubToken;
const SLOW = 300_000;

/** Runs in `made`, beside the scanned folder, which is `$OUT`. */
function make(box, files, script) {
  box.write(Object.fromEntries(Object.entries(files).map(([name, content]) => [`../made/${name}`, content])));
  const env = { PATH: process.env.PATH, HOME: box.home, OUT: box.dir };
  execFileSync('bash', ['-euc', script], { cwd: `${box.root}/made`, env, stdio: 'pipe' });
}

it('reads archives, databases, keystores and compiled files', { timeout: SLOW }, async () => {
  const box = sandbox({ git: false });
  const files = {
    e: `A=1\nTOKEN=${token()}\n`,
    'A.java': `class A { String t = "${token()}"; }`,
    'm.py': `t = "${token()}"`,
  };
  make(
    box,
    files,
    `zip -q $OUT/a.zip e; zip -q -fz $OUT/a64.zip e; zip -q -P x $OUT/locked.zip e
    tar czf $OUT/a.tgz e; tar cjf $OUT/a.tbz e; tar --zstd -cf $OUT/a.tzst e; tar --format=v7 -cf $OUT/v7.tar e
    xz -k e; tar cJf $OUT/a.txz e.xz; cat e.xz e.xz > $OUT/twice.xz
    javac A.java; jar cf $OUT/a.jar A.class
    python3 -c 'import py_compile; py_compile.compile("m.py", "m.pyc")'; cp m.pyc $OUT
    sqlite3 $OUT/a.db "PRAGMA journal_mode = wal; CREATE TABLE t (api_key); INSERT INTO t VALUES ('${random.chars(32)}')"
    store() { keytool "$@" -storepass changeit -noprompt; }
    for type in JKS JCEKS PKCS12; do
      store -genkeypair -keyalg EC -dname CN=a -keypass changeit -storetype $type -keystore $OUT/$type
    done
    store -exportcert -keystore $OUT/JKS -file $OUT/certificate.der
    store -importcert -file $OUT/certificate.der -storetype JKS -keystore $OUT/trust.jks
    store -importcert -file $OUT/certificate.der -storetype PKCS12 -keystore $OUT/trust.p12`,
  );
  box.git('init', '-q');
  box.commit();
  const report = await box.scan();
  expect(raisedAt(report).map((at) => at.replace(/(class|pyc):\d+/, '$1'))).toEqual([
    ...['JCEKS:1', 'JKS:1', 'PKCS12:1', 'a.db!t:1', 'a.jar!A.class', 'a.tbz!e:2', 'a.tgz!e:2', 'a.txz!e.xz:2'],
    ...['a.tzst!e:2', 'a.zip!e:2', 'a64.zip!e:2', 'm.pyc', 'twice.xz!twice:2', 'twice.xz!twice:4', 'v7.tar!e:2'],
  ]);
  expect(report.raised.filter(({ hardGate }) => hardGate)).toHaveLength(3);
  expect(report.coverage.skipped).toEqual([{ path: 'locked.zip', reason: 'encrypted' }]);
  expect(report.checks.filter(({ status }) => status === 'FAIL')).toEqual([]);
});

it('reads the documents of LibreOffice', { timeout: SLOW }, async () => {
  const box = sandbox({ git: false });
  const value = token();
  const paragraph = `<text:p>${value.slice(0, 9)}<text:span text:style-name="b">${value.slice(9)}</text:span></text:p>`;
  const spaces = ['office', 'text', 'style', 'drawing'].map(
    (name) => `xmlns:${name.replace('drawing', 'draw')}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const flat = (type, body) => `<?xml version="1.0"?><office:document ${spaces.join(' ')}
    xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
    office:mimetype="application/vnd.oasis.opendocument.${type}"><office:automatic-styles>
    <style:style style:name="b" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
    </office:automatic-styles><office:body><office:${type}>${body}</office:${type}></office:body></office:document>`;
  const slide = `<draw:page><draw:frame><draw:text-box>${paragraph}</draw:text-box></draw:frame></draw:page>`;
  make(
    box,
    {
      'a.fodt': flat('text', paragraph),
      'a.fodp': flat('presentation', slide),
      'a.csv': `Service,Password\n\nmail,${random.password()}\n`,
    },
    `to() { soffice --headless --convert-to $1 --outdir $OUT $2; }
    to odt a.fodt; to docx a.fodt; to pdf a.fodt; to pptx a.fodp; to xlsx a.csv; to ods a.csv`,
  );
  expect(raisedAt(await box.scan())).toEqual([
    ...['a.docx!word/document.xml:1', 'a.ods!a:3', 'a.odt!content.xml:1', 'a.pdf!page 1:1'],
    ...['a.pptx!ppt/slides/slide1.xml:1', 'a.xlsx!a:3'],
  ]);
});

async function startRegistry(box, name, auth = {}) {
  const addr = `127.0.0.1:${await freePort()}`;
  const storage = { filesystem: { rootdirectory: `${box.root}/${name}` } };
  box.write({ [`../${name}.yml`]: JSON.stringify({ version: 0.1, storage, http: { addr }, ...auth }) });
  const child = spawn(findProgram('docker-registry'), ['serve', `${box.root}/${name}.yml`], {
    env: box.env,
    stdio: 'ignore',
  });
  onTestFinished(() => void child.kill());
  await expect.poll(() => fetch(`http://${addr}/v2/`), { timeout: 60_000 }).toBeTruthy();
  return addr;
}

it('reads what skopeo saves and pushes, with and without a login', { timeout: SLOW }, async () => {
  const box = sandbox({ git: false });
  const password = random.password();
  const { files } = image([
    ['COPY .env /app/', { 'app/.env': `TOKEN=${token()}` }],
    ['RUN rm /app/.env', { 'app/.wh..env': '' }],
  ]);
  make(box, files, `htpasswd -Bbn user ${password} > ../users`);
  const open = await startRegistry(box, 'open');
  const closed = await startRegistry(box, 'closed', { auth: { htpasswd: { realm: 'a', path: `${box.root}/users` } } });
  make(
    box,
    {},
    `copy() { skopeo copy --insecure-policy --dest-tls-verify=false "$@"; }
    copy oci:. docker-archive:$OUT/saved.tar:app:1
    copy --format v2s2 oci:. docker://${open}/app:1
    copy --dest-creds user:${password} --dest-compress-format zstd oci:. docker://${closed}/app:1`,
  );
  await expect(box.scan(['--image', `${closed}/app:1`])).rejects.toThrow('refused access');
  await expect(box.scan(['--image', `${open}/app:2`])).rejects.toThrow('does not have');
  make(
    box,
    {},
    `skopeo login --tls-verify=false --authfile $HOME/.docker/config.json -u user -p ${password} ${closed}`,
  );
  for (const flags of [
    ['--target', 'saved.tar'],
    ['--image', `${open}/app:1`],
    ['--image', `${closed}/app:1`],
  ]) {
    const report = await box.scan(flags);
    expect(raisedAt(report)).toEqual([`${flags[1]}!layer 1!app/.env:1`]);
    expect(report.raised[0].locations[0]).toMatchObject({ addedBy: 'COPY .env /app/', deletedLater: true });
    expect(report.complete).toBe(true);
  }
});
