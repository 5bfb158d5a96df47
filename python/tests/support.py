import base64
import json
import random
import re
import string
from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "test" / "fixtures" / "guard"
ALPHABETS = {
    "alnum": string.ascii_letters + string.digits,
    "digits": string.digits,
    "hex": "0123456789abcdef",
    "base32": string.ascii_uppercase + "234567",
    "crockford": "0123456789ABCDEFGHJKMNPQRSTVWXYZ",
    "x": "x",
}


def chars(seed, length, alphabet="alnum"):
    return "".join(random.Random(seed).choices(ALPHABETS[alphabet], k=length))


def _jwt_part(claims):
    return base64.urlsafe_b64encode(json.dumps(claims, separators=(",", ":")).encode()).decode().rstrip("=")


TOKEN = "ghp_" + chars("github", 36)
AWS_ID = "AKIA" + chars("aws", 16, "base32")
MARKER = "[REDACTED_GITHUB_CLASSIC_TOKEN]"
_NAMED = {
    "github": TOKEN,
    "aws": AWS_ID,
    "password": chars("password", 20),
    "jwt": ".".join([_jwt_part({"alg": "HS256", "typ": "JWT"}), _jwt_part({"sub": "user"}), chars("jwt", 43)]),
}

VECTORS = json.loads(
    re.sub(
        r"\{([a-z]+)(?::(\d+))?\}",
        lambda part: chars(part[0], int(part[2]), part[1]) if part[2] else _NAMED[part[1]],
        (FIXTURES / "vectors.json").read_text(encoding="utf-8"),
    )
)


def name_of(vector):
    return vector["name"]


def nested(depth, leaf):
    return leaf if depth == 0 else [nested(depth - 1, leaf)]


def assert_no_token(text):
    assert not [at for at in range(4, len(TOKEN) - 7) if TOKEN[at : at + 8] in text]
