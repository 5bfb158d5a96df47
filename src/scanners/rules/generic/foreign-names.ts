/** What credentials are called in other human languages. */

const PASSWORD =
  'kennwort|mot_?de_?passe|mdp|contrasen(?:y|i|h)?a|senha|palavra_?passe|wachtwoord|haslo|heslo|losenord|salasana|' +
  'adgangskode|passord|jelszo|parola|parol|sifre|lozinka|geslo|mat_?khau|kata_?sandi|mima';
const SECRET = 'secreto|segredo|segreto|geheimnis';
const KEY = 'clave|chave|chiave|llave|cle|schlue?ssel|sleutel';
const KEY_PURPOSE = 'api|secreta|secrete|segreta|privada|privee|privata|acceso|acesso|acces';

/** In the Romance languages the noun comes first, so a word for its owner may follow: `senha_banco`. */
const OWNER =
  '(?:_(?:de|do|da|del))?(?:_(?:db|bd|bdd|banco|base|smtp|mail|email|correo|ftp|mysql|admin|root|servidor|serveur))?';
const TRANSLATIONS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(`(?<![a-z])(?:${PASSWORD})${OWNER}$|(?:kennwort|wachtwoord)$`), 'password'],
  [new RegExp(`(?<![a-z])(?:${SECRET})${OWNER}$`), 'secret'],
  [new RegExp(`(?<![a-z])(?:${KEY})(?:_de?)?_(?:${KEY_PURPOSE})$|geheimer?_(?:${KEY})$`), 'secret_key'],
  [new RegExp(`(?<![a-z])clave${OWNER}(?<!clave)$|(?<=(?:db|bd|smtp|ftp|mysql)_)clave$`), 'password'],
  [new RegExp(`(?<![a-z])(?:${KEY})$`), 'key'],
];

/** Those that hold `pass` or `secret` need none of their own. */
export const FOREIGN_ANCHORS = [
  ...['kennwort', 'mdp', 'contrasen', 'senha', 'wachtwoord', 'haslo', 'heslo', 'losenord', 'salasana', 'adgangskode'],
  ...['jelszo', 'parol', 'sifre', 'lozinka', 'geslo', 'khau', 'sandi', 'mima', 'segredo', 'segreto', 'geheim'],
  ...['clave', 'chave', 'chiave', 'llave', 'cle_', 'cleApi', 'schlussel', 'schluessel', 'sleutel'],
];

/** `words` is in lower case and joined by `_`. */
export const inEnglish = (words: string): string =>
  TRANSLATIONS.reduce((name, [foreign, english]) => name.replace(foreign, english), words);

/** "Password" where it is not spelled in ASCII, with one character for each byte of UTF-8. */
export const PASSWORD_SPELLINGS = [
  ...['contraseña', 'CONTRASEÑA', 'hasło', 'lösenord', 'jelszó', 'şifre', 'Şifre', 'mật khẩu', 'пароль', 'Пароль'],
  ...['ПАРОЛЬ', '密码', '密碼', '口令', '密钥', 'パスワード', '비밀번호', 'كلمة المرور', 'סיסמה', 'รหัสผ่าน'],
].map((word) => Buffer.from(word).toString('latin1'));
