import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { parseReference } from '../../../../src/scanners/sources/containers/images/reference.js';
import { digest, image, raisedAt, tar } from '../../../support/containers.js';
import { seeded } from '../../../support/random.js';
import { expectNoFragment, sandbox } from '../../../support/sandbox.js';

const random = seeded('images');
const token = random.githubToken;

it('reads every layer, the environment and the history, and leaves out the base system', async () => {
  const box = sandbox({ git: false });
  const [stockKey, unknownValue] = [random.ed25519Pem(), 'quokkalantern'];
  const sums = `${digest(stockKey, 'md5')}  usr/share/a.key\n${digest('before', 'md5')}  usr/share/changed\n`;
  const { files } = image(
    [
      ['/bin/sh -c #(nop) ADD file:abc in /', { 'usr/share/a.key': stockKey, 'usr/share/changed': token() }],
      [
        'RUN /bin/sh -c apt-get install a',
        {
          'var/lib/dpkg/info/a.md5sums': sums,
          'var/lib/dpkg/status': `Conffiles:\n /etc/pam.d/passwd ${digest('a', 'md5')}\n`,
        },
      ],
      [`ARG TOKEN=${token()}`],
      [
        `RUN /bin/sh -c setup ${unknownValue} > /log # buildkit`,
        {
          'usr/local/lib/python3.12/os.py': 'import sys',
          'usr/local/lib/python3.12/test/key.pem': random.ed25519Pem(),
          'usr/local/lib/python3.12/site-packages/app.py': `token = "${token()}"`,
        },
      ],
      ['COPY conf /app/conf # buildkit', { 'app/conf/.env': `TOKEN=${token()}` }],
      ['RUN /bin/sh -c rm -r /app/conf', { 'app/.wh.conf': '' }],
    ],
    { env: ['PATH=/bin', `API_TOKEN=${token()}`] },
  );
  box.write({ ...files, '../image.tar': tar(files) });
  const [folder, saved] = await Promise.all([box.scan(), box.scan(['--target', '../image.tar', '--out', '../out'])]);
  const members = [
    'config!environment:2',
    'config!history:3',
    'layer 1!usr/share/changed:1',
    'layer 3!usr/local/lib/python3.12/site-packages/app.py:1',
    'layer 4!app/conf/.env:1',
  ];
  expect(raisedAt(folder)).toEqual(members.map((member) => `index.json!${member}`));
  expect(raisedAt(saved)).toEqual(members.map((member) => `image.tar!${member}`));
  expect(saved).toMatchObject({ complete: true, coverage: { stock: 3 } });
  const layers = saved.raised.map(({ locations: [it] }) => [it.addedBy, it.deletedLater]);
  expect(layers).toContainEqual(['COPY conf /app/conf', true]);
  expect(layers).toContainEqual(['RUN setup … > /log', undefined]);
  expect(box.read('runs/report.md')).toContain('deleted by a later layer');
  expectNoFragment(box.written(), unknownValue);
});

it('pulls the platform that is asked for, with a token that a credential helper earns', async () => {
  const box = sandbox({ git: false });
  const [password, access] = [random.password(), random.password()];
  const images = ['amd64', 'arm64'].map((architecture) => ({
    ...image([['COPY . /', { [architecture]: token() }]], { architecture }),
    platform: { architecture, os: 'linux' },
  }));
  const index = JSON.stringify({ manifests: images.map(({ manifest, platform }) => ({ ...manifest, platform })) });
  const blobs = Object.assign({}, ...images.map(({ files }) => files));
  blobs[`blobs/sha256/${images[0].layers[0].digest.slice(7)}`] = 'another layer than the digest names';
  const server = createServer(({ url, headers }, response) => {
    const isUser = headers.authorization === `Basic ${btoa(`user:${password}`)}`;
    if (url.startsWith('/token')) return response.end(JSON.stringify(isUser ? { token: access } : {}));
    if (headers.authorization !== `Bearer ${access}`)
      return response.writeHead(401, { 'www-authenticate': `Bearer realm="http://${headers.host}/token"` }).end();
    response.end(url.endsWith('/manifests/1') ? index : blobs[`blobs/sha256/${url.slice(-64)}`]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const flags = (platform) => ['--image', `${host}/app:1`, '--platform', platform, '--out', platform];
  await expect(box.scan(flags('linux/arm64'))).rejects.toThrow(`docker login ${host}`);

  box.standIn('docker-credential-test', `console.log('{"Username":"user","Secret":"${password}"}')`);
  box.write({ [`${box.home}/.docker/config.json`]: JSON.stringify({ credHelpers: { [host]: 'test' } }) });
  const [arm, tampered] = await Promise.all([
    box.scan(flags('linux/arm64')),
    box.scan(flags('linux/amd64')),
    expect(box.scan(flags('linux/s390x'))).rejects.toThrow('one of linux/amd64, linux/arm64'),
  ]);
  expect(raisedAt(arm)).toEqual([`${host}/app:1!layer 1!arm64:1`]);
  expect(tampered).toMatchObject({ verdict: 'WARN', complete: false });
  expect((await box.run(['waive', arm.raised[0].id, '--out', 'linux/arm64', '--reason', 'a fixture'])).code).toBe(0);
  expectNoFragment(JSON.stringify([arm, tampered]), password, access);
});

it('reads the name of an image as Docker does', () => {
  expect(parseReference('node')).toEqual({
    host: 'registry-1.docker.io',
    repository: 'library/node',
    version: 'latest',
  });
  expect(parseReference('localhost:5000/a/b:1.2')).toEqual({
    host: 'localhost:5000',
    repository: 'a/b',
    version: '1.2',
  });
  expect(() => parseReference('https://example.com/a')).toThrow('--image takes a name');
});
