/** Ways to leak a credential that the applications at hand may lack: other languages, formats and positions. */
import type { TextFile } from '../harvest.js';
import type { Dice } from './values.js';

/**
 * `§` is the value. `«N»`, `«n»` and `«c»` are its name as `DB_PASSWORD`, `db_password` and `dbPassword`. `«H»` is a
 * host, `«U»` a user and `«W»` any word. A snippet with no slot for a name takes a password.
 */
const SNIPPETS: readonly (readonly [paths: string, ...texts: string[]])[] = [
  [
    '.env .env.local .env.production «W».env .env.staging',
    '«N»=§',
    'HOST=«H»\nUSER=«U»\n«N»="§"\nPORT=5432',
    'DATABASE_URL=postgres://«U»:§@«H»:5432/«W»',
    "export «N»='§'",
    'REDIS_URL=redis://:§@«H»:6379/0',
    '# «N»=§',
  ],
  [
    'settings.py «W».py config.py',
    '«N» = "§"',
    "«n» = '§'",
    'conn = connect(host="«H»", user="«U»", password="§")',
    'DATABASES = {\n    "default": {\n        "USER": "«U»",\n        "PASSWORD": "§",\n        "HOST": "«H»",\n    }\n}',
    'smtp = SMTP("«H»")\nsmtp.login("«U»", "§")',
    'requests.get(url, auth=("«U»", "§"))',
    '«N» = os.environ.get("«N»", "§")',
    'class Config:\n    «n»: str = "§"',
    'engine = create_engine("mysql+pymysql://«U»:§@«H»/«W»")',
    'client = Client(«n»="§")',
    'if password == "§":\n    grant()',
    '# «n» = "§"',
  ],
  [
    '«W».js «W».ts config.js «W».tsx',
    'const «c» = "§";',
    "export const «N» = '§';",
    "const pool = createPool({\n  host: '«H»',\n  user: '«U»',\n  password: '§',\n});",
    "auth: {\n  user: '«U»',\n  pass: '§',\n},",
    "const «c» = process.env.«N» ?? '§';",
    "mongoose.connect('mongodb+srv://«U»:§@«H»/«W»');",
    "module.exports = { «c»: '§' };",
    "const db = new Sequelize('«W»', '«U»', '§', { host: '«H»' });",
    "if (req.body.password === '§') next();",
    "// const «c» = '§';",
  ],
  [
    '«W».rb production.rb «W».rake',
    '«N» = "§".freeze',
    "config.«n» = '§'",
    'settings = {\n  address: "«H»",\n  user_name: "«U»",\n  password: "§"\n}',
    'c.«n» = ENV.fetch("«N»") { "§" }',
    ":«n» => '§',",
  ],
  [
    '«W».php config.php wp-config.php',
    "$«n» = '§';",
    "define('«N»', '§');",
    "return [\n    'host' => '«H»',\n    'user' => '«U»',\n    'password' => '§',\n];",
    '$db = new mysqli("«H»", "«U»", "§", "«W»");',
    "const «N» = '§';",
    '$mail->Password = "§";',
    "'«n»' => env('«N»', '§'),",
    '$servidor = "«H»";\n$senha = "§";',
  ],
  [
    '«W».go main.go',
    'const «c» = "§"',
    '«c» := "§"',
    'cfg := Config{\n\tAddr:     "«H»",\n\tUsername: "«U»",\n\tPassword: "§",\n}',
    'sql.Open("mysql", "«U»:§@tcp(«H»:3306)/«W»")',
    'req.SetBasicAuth("«U»", "§")',
    'dsn := "host=«H» user=«U» password=§ dbname=«W»"',
  ],
  [
    '«W».java «W».kt «W».scala',
    'private static final String «N» = "§";',
    'val «c» = "§"',
    'source.setUsername("«U»");\nsource.setPassword("§");',
    'DriverManager.getConnection("jdbc:mysql://«H»/«W»", "«U»", "§");',
    'props.put("«n»", "§");',
    'return new PasswordAuthentication("«U»", "§");',
    'builder.«c»("§").build();',
  ],
  [
    '«W».cs',
    'private const string «c» = "§";',
    'client.Credentials = new NetworkCredential("«U»", "§");',
    'var cs = "Server=«H»;Database=«W»;User Id=«U»;Password=§;";',
    'public string «c» { get; set; } = "§";',
  ],
  ['«W».rs «W».swift «W».dart', 'let «n» = "§";', 'const «N»: &str = "§";', 'static const «c» = "§";'],
  ['«W».c «W».ino «W».h', '#define «N» "§"', 'const char* «n» = "§";', 'WiFi.begin("«W»", "§");'],
  [
    'prod.exs runtime.exs',
    'config :«W», Repo,\n  username: "«U»",\n  password: "§",\n  hostname: "«H»"',
    'config :«W», «n»: "§"',
  ],
  [
    '«W».yml config.yaml application.yml values.yaml production.yml',
    '«n»: §',
    '«W»:\n  host: «H»\n  user: «U»\n  password: "§"',
    "«W»:\n  «c»: '§'",
    'development:\n  host: localhost\nproduction:\n  host: «H»\n  «n»: "§"',
    'spring:\n  datasource:\n    username: «U»\n    password: ${«N»:§}',
    'env:\n  - name: «N»\n    value: "§"',
    'kind: Secret\nstringData:\n  «n»: "§"',
    '«W»:\n  url: amqp://«U»:§@«H»:5672',
    '«W»:\n  passphrase: "§"',
  ],
  [
    'docker-compose.yml docker-compose.prod.yml',
    'services:\n  «W»:\n    image: «W»/«W»\n    environment:\n      - «N»=§',
    'services:\n  web:\n    build: .\n    environment:\n      DB_HOST: «H»\n      «N»: "§"',
  ],
  [
    '.github/workflows/deploy.yml .github/workflows/«W».yml .gitlab-ci.yml',
    'jobs:\n  «W»:\n    steps:\n      - uses: «W»/login@v3\n        with:\n          username: «U»\n          password: §',
    'deploy:\n  script:\n    - docker login -u «U» -p § «H»',
    'env:\n  «N»: §',
  ],
  [
    'config.json appsettings.json appsettings.Production.json «W».json',
    '{\n  "«c»": "§"\n}',
    '{\n  "«W»": {\n    "Host": "«H»",\n    "User": "«U»",\n    "Password": "§"\n  }\n}',
    '{\n  "Default": "Server=«H»;User Id=«U»;Password=§;"\n}',
    '[\n  {\n    "key": "«n»",\n    "value": "§",\n    "type": "string"\n  }\n]',
  ],
  [
    'application.properties «W».ini «W».conf gradle.properties .pypirc',
    '«W».user=«U»\n«W».password=§',
    '[«W»]\nhost = «H»\nuser = «U»\npassword = §',
    '«c»=§',
    'requirepass §',
    'network={\n    ssid="«W»"\n    psk="§"\n}',
    'server=«H»\npasswort=§',
  ],
  [
    'config.toml main.tf terraform.tfvars',
    '«n» = "§"',
    'variable "«n»" {\n  type    = string\n  default = "§"\n}',
    'resource "«W»" "«W»" {\n  username = "«U»"\n  password = "§"\n}',
  ],
  [
    'Web.config «W».xml settings.xml Info.plist',
    '<appSettings>\n  <add key="«c»" value="§" />\n</appSettings>',
    '<server>\n  <username>«U»</username>\n  <password>§</password>\n</server>',
    '<property name="«c»" value="§"/>',
    '<key>«c»</key>\n<string>§</string>',
    '<property>\n  <name>«W».«c»</name>\n  <value>§</value>\n</property>',
  ],
  [
    '«W».sh deploy.sh backup.sh Makefile',
    '«N»="§"',
    "export «N»='§'",
    'mysqldump -h «H» -u «U» -p§ «W»',
    'curl -u «U»:§ https://«H»/«W»',
    'sshpass -p "§" ssh «U»@«H»',
    '«W» --user «U» --password "§"',
    '«N»="${«N»:-§}"',
    'PGPASSWORD=§ psql -h «H» -U «U»',
    'gpg --batch --passphrase § -d «W».gpg',
  ],
  ['«W».ps1', '$«c» = "§"', '$secure = ConvertTo-SecureString "§" -AsPlainText -Force'],
  ['Dockerfile', 'ENV «N»=§', 'ENV «N» §', 'ARG «N»=§'],
  ['build.gradle', 'signingConfigs {\n    release {\n        storePassword "§"\n    }\n}'],
  ['«W».sql', "CREATE USER «U» WITH PASSWORD '§';", "CREATE USER '«U»'@'%' IDENTIFIED BY '§';"],
  ['«W».txt', 'user: «U»\npassword: §', '«N»=§'],
];
/** These take a key, under no name or under one that promises little. */
const KEY_SNIPPETS: typeof SNIPPETS = [
  [
    '«W».js «W».ts',
    "fetch(url, { headers: { Authorization: 'Bearer §' } });",
    "jwt.sign({ id }, '§');",
    "const url = 'https://«H»/v1/«W»?api_key=§';",
    "createHmac('sha256', '§');",
    "headers: { 'X-Api-Key': '§' },",
    "«W»: {\n  key: '§',\n},",
  ],
  ['«W».py', 'headers = {"Authorization": "Token §"}', 'cipher = Fernet(b"§")', '«W»_key = "§"', 'KEY = "§"'],
  [
    '«W».sh',
    'curl -H "Authorization: Bearer §" https://«H»/«W»',
    '«W» deploy --token §',
    'curl -H "Cookie: session=§" https://«H»',
  ],
  ['wp-config.php', "define('AUTH_KEY', '§');", "define('NONCE_SALT', '§');"],
  ['.env .npmrc', '«W»_KEY=§', '_auth=§', 'JWT_SIGNING=§', 'TOTP_SEED=§'],
  ['«W».rb «W».php', 'headers = { "«W»-Key" => "§" }', "'«W»' => [\n    'key' => '§',\n],"],
  ['wg0.conf «W».yml', '[Interface]\nPrivateKey = §', '«W»:\n  key: §'],
];
const FOLDERS = [
  '',
  '',
  'src/',
  'app/',
  'config/',
  'lib/«W»/',
  'scripts/',
  'deploy/',
  'infra/',
  'ops/',
  'server/',
  '«W»/',
  'sample-«W»/',
  'docs-«W»/config/',
];
const OWNERS = 'db database smtp mail admin redis ldap ftp registry keystore mysql postgres «W» «W» «W»'.split(' ');
const PASSWORDS = 'password password password pass passwd pwd passphrase'.split(' ');
const KEYS =
  'api_key token secret client_secret secret_key access_token auth_token api_secret private_key license_key signing_key'.split(
    ' ',
  );
const OWN_SECRETS =
  'jwt_secret session_secret secret_key app_secret secret_key_base encryption_key password secret token api_key'.split(
    ' ',
  );
const HOSTS = [
  'db.«W».com',
  '«W».internal',
  '«W».«W».net',
  'smtp.«W».io',
  '10.2.0.14',
  '52.14.7.90',
  '«W».eu-west-1.rds.amazonaws.com',
  '«W»-db',
];

export interface Snippet extends TextFile {
  /** Decides what kind of value takes the place of `§`. */
  readonly name: string;
}

function drawName(dice: Dice): string {
  if (dice.chance(0.5)) return `${dice.pick(OWNERS)}_${dice.pick(PASSWORDS)}`;
  return dice.chance(0.3) ? dice.pick(OWN_SECRETS) : `«W»_${dice.pick(KEYS)}`;
}

export function drawSnippet(dice: Dice): Snippet {
  const takesKey = dice.chance(0.1);
  const all = (takesKey ? KEY_SNIPPETS : SNIPPETS).flatMap(([paths, ...texts]) =>
    texts.map((text) => ({ paths, text })),
  );
  const { paths, text } = dice.pick(all);
  const withWords = (template: string): string => template.replaceAll('«W»', () => dice.word());
  const name = withWords(drawName(dice));
  // A server's own database is often on the same machine.
  const host = !/@(?:tcp\()?«H»|(?:Server|host)=«H»/.test(text) && dice.chance(0.2) ? 'localhost' : dice.pick(HOSTS);
  const filled = text
    .replaceAll('«N»', name.toUpperCase())
    .replaceAll('«n»', name)
    .replaceAll(
      '«c»',
      name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    )
    .replaceAll('«H»', host)
    .replaceAll('«U»', dice.pick(['admin', 'root', 'app', 'deploy', '«W»', '«W»', '«W»']));
  return {
    path: withWords(dice.pick(FOLDERS) + dice.pick(paths.split(' '))),
    text: `${withWords(filled)}\n`,
    name: takesKey ? 'key' : /«[Nnc]»/.test(text) ? name : 'password',
  };
}
