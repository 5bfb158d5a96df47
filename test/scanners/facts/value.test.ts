import { expect, it } from 'vitest';
import { expand } from '../../support/templates.js';
import { candidates } from '../rules/generic/raised.js';

const PROOFS = ['ciphertext', 'reference', 'vendor-sample', 'expired', 'public-by-design'];
const proofsIn = (template, path, seed) =>
  candidates(`${expand(template, seed)}\n`, path).map(({ facts }) => facts.find(({ id }) => PROOFS.includes(id))?.id);
const s3Link = (date) =>
  `https://a.s3.amazonaws.com/a.pdf?X-Amz-Credential=ASIA{base32:16}%2Fs3&X-Amz-Date=${date}T101500Z&X-Amz-Expires=900`;
const azureLink = (year) =>
  `"https://a.blob.core.windows.net/a?sv=2022-11-02&se=${year}-01-01T00%3A00%3A00Z&sig={alnum:43}"`;
const FIREBASE = 'const config = {\n  apiKey: "AIza{alnum:35}",\n  authDomain: "acme.firebaseapp.com",\n};';

it.each([
  ['ciphertext', 'a.ejson', '"password": "EJ[1:{base64:43}=:{base64:32}:{base64:40}]"'],
  ['ciphertext', 'a.yaml', 'password: ENC[AES256_GCM,data:{base64:24},iv:{base64:43}=,type:str]'],
  ['ciphertext', 'a.eyaml', 'password: ENC[PKCS7,{base64:120}]'],
  ['ciphertext', '.env', 'API_KEY="encrypted:B{base64:139}"'],
  ['ciphertext', 'a.properties', 'db.password=ENC({base64:44})'],
  ['ciphertext', 'a.yml', "password: '{cipher}{hex:64}'"],
  ['ciphertext', 'a.yml', 'password: AgB{base64:545}'],
  ['ciphertext', 'a.js', 'const secret = "U2FsdGVkX1{base64:54}";'],
  ['ciphertext', 'settings.xml', '<password>{{base64:43}=}</password>'],
  ['reference', 'a.sh', 'PASSWORD="prefix$suffix"'],
  ['reference', 'a.py', 'password = "$DB_PASSWORD"'],
  ['reference', 'a.yml', 'password: prod/$STAGE'],
  ['vendor-sample', 'a.sh', `curl -H "Authorization: Basic ${btoa('Aladdin:open sesame')}"`],
  ['vendor-sample', 'a.js', `"${'test '.repeat(11)}junk"`],
  ['expired', 'a.json', s3Link('20220314')],
  ['expired', 'a.py', azureLink(2021)],
  ['public-by-design', 'a.ts', FIREBASE],
  ['public-by-design', 'google-services.json', '"current_key": "AIza{alnum:35}"'],
  ['public-by-design', 'a.html', '<script src="https://maps.googleapis.com/maps/api/js?key=AIza{alnum:35}">'],
  ['public-by-design', 'a.html', '<script src="https://count.acme.io/a.js" data-key="{alnum:22}">'],
  ['public-by-design', '.env', 'SENTRY_DSN=https://{hex:32}@errors.acme.io/12'],
  ['public-by-design', '.env', 'ALGOLIA_SEARCH_API_KEY={hex:32}'],
  ['public-by-design', 'a.html', '<img src="https://cdn.acme.io/a.png?alt=media&token={uuid}">'],
  [undefined, 'a.json', s3Link('20990314')],
  [undefined, 'a.py', azureLink(2099)],
  [undefined, 'a.py', '"https://acme.io/a?Expires=1609459200&api_key={alnum:32}"'],
  [undefined, 'a.py', 'genai.configure(api_key="AIza{alnum:35}")'],
  [undefined, '.env', 'FIREBASE_AUTH_DOMAIN=acme.firebaseapp.com\nGEMINI_API_KEY=AIza{alnum:35}'],
  [undefined, '.env', 'ALGOLIA_ADMIN_API_KEY={hex:32}'],
  [undefined, '.env', 'MIXPANEL_API_SECRET={hex:32}'],
  [undefined, 'a.yml', 'token: ENC[ghp_{crc32:36}]'],
  [undefined, 'a.py', 'password = "{alnum:12}$7"'],
  [undefined, 'a.py', 'password = "Dragon$fire"'],
  [undefined, 'a.json', '"Password": "{alnum:12}${upper:5}"'],
  [undefined, 'a.sh', "PASSWORD='Dragon$fire'"],
  [undefined, '.env', 'DATABASE_URL=postgres://app:{alnum:12}$ab@db.acme.io/shop'],
])('proves %s in %s: %s', (proof, path, template) => {
  for (let seed = 0; seed < 5; seed++) expect([...new Set(proofsIn(template, path, seed))]).toEqual([proof]);
});
