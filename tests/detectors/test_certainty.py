"""Which level a value gets. `§` stands for the value."""

import base64

import pytest

from sessionlint.detectors import secrets
from support.credentials import B64, HEX, body, card, filled, tokens, web_token

CHOSEN = "Orange" + "77tree"
KEY, DIGITS = body(40), body(32, HEX)
UUID = filled("{8h}-{4h}-{4h}-{4h}-{12h}")
GITHUB, GOOGLE, AWS_ID = (tokens()[prefix] for prefix in ("ghp_", "AIza", "AKIA"))
UNIT_TEST = '```js\nit("signs in", () => {\n  §\n});\n```'


def levels(text):
    return {text[start:end]: secrets.level_of(label) for start, end, label in secrets.find(text)}


ERRORS = [
    ("DB_PASSWORD_READONLY=§", CHOSEN),
    ("JWT_SECRET_CURRENT=§", DIGITS),
    ("API_TOKEN_CI: §", KEY),
    ('"apiKeyBackup": "§"', KEY),
    ("WEBHOOK_KEY=§", body(64, HEX)),
    ("MAILER_KEY=§", UUID),
    ("DEVOPS_PAT=§", KEY),
    ("SECRET_KEY = '§'", filled("{14l}#{11l}({12l}){10l}")),
    ("PASSWORD=§", "Blue(otter)" + "77"),
    ("PASSWORD=§", "[k7]" + "x2m9q4"),
    ("PASSWORD=§", "OTTER_" + "2031"),
    ("API_KEY=§", "K7X2M9_" + "Q4Z8W3"),
    ("Password for the admin panel on this old laptop: §", CHOSEN),
    ('os.getenv("SERVICE_API_KEY", "§")', KEY),
    ("os.environ.get('TOKEN', default='§')", KEY),
    ('const key = process.env.MAIL_KEY ?? "§";', KEY),
    ('ENV["APP_SECRET"] || "§"', KEY),
    ("run ${DEPLOY_TOKEN:-§}", KEY),
    ('gh secret set DEPLOY_TOKEN --body "§"', KEY),
    ("gh secret set DB_PASSWORD -R shop/app -b §", CHOSEN),
    ('<add key="ClearTextPassword" value="§" />', KEY),
    ("git clone https://§@git.shop.io/a/b.git", body(40, HEX)),
    ("git clone https://§:x-oauth-basic@git.shop.io/a/b.git", body(40, HEX)),
    ("https://api.shop.io/maps?key=§&q=x", DIGITS),
    ("https://shop.blob.core.windows.net/a?sv=2&sig=§", KEY + "%3D"),
    ('{"auths": {"registry.shop.io": {"auth": "§"}}}', base64.b64encode(f"ci:{KEY}".encode()).decode()),
    ("    client-key-data: §", body(400, B64)),
    ("postgres://shop_user:§@db.shop.io:5432/shop_db", CHOSEN),
    ("```sh\nexport DB_PASSWORD=§\n```", CHOSEN),
    ("Ran the tests with DB_PASSWORD=§", CHOSEN),
    ("The test account on staging has the password `§`", CHOSEN),
    ('## Production\n```json\n{"password": "§"}\n```', CHOSEN),
    ('```python\nclient = Client(api_key="§")\n```', KEY),
    ("Example:\n```\n§\n```", GITHUB),
    ("NEXT_PUBLIC_GITHUB_TOKEN=§", GITHUB),
    ("NEXT_PUBLIC_CLIENT_SECRET=§", KEY),
    ("GEMINI_API_KEY=§", GOOGLE),
    ("SUPABASE_KEY=§", web_token({"iss": "supabase", "role": "service_role"})),
    ("kubectl create secret generic app --from-literal=secret=§", KEY),
    ("§", "xoxb-" + "1234567890-1234567890123-" + body(24)),
    ("API_KEY=§", "test_" + DIGITS),
    ("Authorization: Basic §", base64.b64encode(f"test:{CHOSEN}".encode()).decode()),
    ("connect({ host: db, token: § })", KEY),
    ("Test account:\n- kim.lee@gmail.com\n- Password: §", CHOSEN),
    ("Sign in as kim@test.com / §", "WarehouseQZ" + "_S11"),
    ("Sign in as warehouse@shop.io / §", "WarehouseQZ" + "_S11"),
    ("Paid with §", card("4", 16)),
    ("Production credentials: doctor / §", "doctor" + "123"),
    ("Credentials: doctor / §", "doctor" + "7391"),
    ("API_KEY=§ returns 422", KEY),
    ('The password "§" returns 401 since Monday', CHOSEN),
    ("password = § # for the shop", "purple-otter-window"),
    ("Twilio IDs: sid=shop, auth_token=§", DIGITS),
    ("Admin password: § (login returns 400 without the header)", CHOSEN),
    ("The sign-up service at postgres://app:§@db.acme.io/app returns 400", CHOSEN),
    ("ssh to 203.0.113.9 as ubuntu password: §", "ubuntu" + "123"),
    ("DB_PASSWORD=§", "Fmccqqp<kQz>" + "HnXoA3qj"),
    ("Production uses §", "sk-" + "proj-" + "qwmznxbcvlaksjdhfgpoeiru"),
    ("Customer VPN password: §", "Welcome@" + "123"),
    ("postgres://acme:§@db.acme-corp.io/app", "Acme" + "123456"),
    ("Credentials: doctor / §", ":" + CHOSEN),
]
WARNINGS = [
    ("the password is `§`", "marmalade"),
    ("Production password: §", "Password" + "123!"),
    ("Staging password: §", "Test@" + "123456"),
    ("postgres://app:§@localhost/app", KEY),
    ("Example:\n```\nAPI_KEY=§\n```", KEY),
    ("JWT_SECRET=§", "Falcon-Harbor-" + "Quartz-7731"),
    ("Production DB_PASSWORD=§", "butterfly"),
    ("CLIENT_SECRET=§", "Tr0ub4" + "dor&3"),
    ("In our production: CRON_TOKEN=§", "phase04" + "probe"),
    (UNIT_TEST, GITHUB),
]
NOTES = [
    (UNIT_TEST.replace("§", 'signIn({password: "§"});'), CHOSEN),
    (UNIT_TEST.replace("§", 'signIn({token: "§"});'), KEY),
    (UNIT_TEST, card("4", 16)),
    ('```rust\nlet passphrase = "§";\n```', "purple-otter-window"),
    ('Then `create_user(password="§")` returns a user.', CHOSEN),
    ('The mock answers:\n```json\n{"access_token": "§"}\n```', KEY),
    ("postgres://app:§@db:5432/app", CHOSEN),
    ("docker run -e POSTGRES_PASSWORD=§ postgres", CHOSEN),
    ("Open http://localhost:3000\n- Password: §", CHOSEN),
    ("## Test accounts\n\n| User | Password |\n|---|---|\n| kim | § |", CHOSEN),
    ("Sign in as kim@example.com / §", CHOSEN),
    ("Registered a host (warehouse11@test.com / §)", "WarehouseQZ" + "_S11"),
    ("password: §", "SecurePass" + "123!"),
    ("Credentials: doctor / §", "doctor" + "123"),
    ("Since v1.2.3.4, credentials: doctor / §", "doctor" + "123"),
    ("Log in with username `nurse`, password `§`", "nurse" + "123"),
    ('POST /register with password "§" returns 422', CHOSEN),
    ("**Email is read-only; password = §**; **phone** is locked", "send-reset-link"),
    ('Call `scan("§")`', "sk-" + "proj-" + "qwmznxbcvlaksjdhfgpoeiru"),
    ("CRON_TOKEN=§ npm start", "phase04" + "probe"),
    ("- password: '§'", "Contraseña"),
    ("```\nDB_PASSWORD=§\n```", "marmalade"),
    ("```\nAPI_KEY=<your key>\nDB_PASSWORD=§\n```", CHOSEN),
    ("## Sandbox\n\n| Passphrase | § |", body(12)),
    ("| Hash new password | `§` |", "passlib"),
    ('const firebaseConfig = {apiKey: "§"}', GOOGLE),
]


@pytest.mark.parametrize(
    ("place", "value", "level"),
    [(*row, level) for level, rows in (("error", ERRORS), ("warning", WARNINGS), ("note", NOTES)) for row in rows],
)
def test_a_value_gets_the_level_that_it_deserves_and_is_masked(place, value, level):
    text = place.replace("§", value)
    assert levels(text) == {value: level}
    assert secrets.mask(text) == place.replace("§", "•" * len(value))


@pytest.mark.parametrize(
    "text",
    [
        "Pay with " + " ".join(["4242"] * 4),
        "Pay with 4" + "1" * 15,
        "Pay with 3782822" + "46310005",
        "SSN " + "-".join(["123", "45", "6789"]),
        "API_KEY=abc123",
        "API_KEY=sk-SMOKE" + "TEST0123456789abcdef",
        "token: " + "a1b2c3d4" + "e5f6a7b8",
        "ghp" + "_abcdefghijklmnopqrstuvwxyz0123456789",
        "SESSION_SECRET=dev-secret-change-in-production",
        'password: "plain-password"',
        '"password": "string (required)"',
        '"password": "Введите пароль"',
        '"access_token": "eyJ' + 'hbGciOiJIUzI1NiIs..."',
        "postgres://shop:shop@localhost:5432/shop",
        "postgres://shop_user:[REDACTED]@localhost:5432/shop_db",
        "login: kim@db.shop.io:5432/shop2",
        "credentials: localhost:15432",
        f"POSTHOG_KEY=phc_{KEY}",
        f"STRIPE_KEY=pk_live_{KEY}",
        f"VITE_MAPS_API_KEY={KEY}",
        f"https://{DIGITS}@o1.ingest.sentry.io/42",
        f"https://codecov.io/gh/a/b/badge.svg?token={body(12)}",
        web_token({"iss": "supabase", "role": "anon"}),
        web_token({"sub": "1234567890", "name": "John Doe"}),
        web_token({"sub": "kim"}, "signature"),
        f"signingkey = {body(16, HEX).upper()}",
        "existingSecret: pg-app-7f9c2k",
        "The Kubernetes secret is `shop-db-7g8h9k2m4t`.",
        "kubectl: TLS_SECRET=wildcard-shop-2031",
        f"API_KEY_ID={DIGITS}",
        f"TOKEN_HASH={DIGITS}",
        f"PASSWORD_RESET_TEMPLATE={DIGITS}",
        f"CACHE_KEY={DIGITS}",
        f"cache-key-{DIGITS} and build/fc-{DIGITS}.js",
        f"NEXT_PAGE_TOKEN_2={KEY}",
        f'{{"key": "{DIGITS}", "auth": "{KEY}"}}',
        f"monkey_patch={DIGITS} author={DIGITS} passed_at={DIGITS}",
        "| `CAPTCHA_API_KEY` | 2Captcha account |",
        "| password | String(255) |",
        "Casts has `'password' => 'hashed'`",
        "Set the API key for shapes from Task 6. <info added on 2025-10-16T20:41:07.312Z>",
        "- `password`: `.min(8).max(72)`",
        "The deploy password is `needle-4821-<session>`",
        "Password: app-<env>-2024",
        'grep -L "SECRET|PASSWORD=|TOKEN=.*[32+ chars]"',
        'curl -H "Authorization: Bearer $TOKEN" localhost:8000/api/threat-search',
        r"grep -E 'court->login|Crypt::decrypt\(\$court->password\)' app",
        "Call `login({ idToken: web3authJwt, kind })`",
        "```ts\nconst privateKey = ed25519Seed;\n```",
        "privateKey: Uint8Array (32 bytes)",
        'implementation("io.jsonwebtoken:jjwt-api:0.12.6")',
        "| Manual docker login | `docker/login-action@v3` |",
        f"VRF_KEY_HASH_MAINNET={DIGITS}",
        "Authorization: Basic " + base64.b64encode(b"user:password").decode(),
        "JWT_SECRET=" + base64.b64encode(b"dev-only-secret-for-local-runs").decode(),
        "Password for the admin panel that we talked about: Monday",
    ],
)
def test_a_plainly_harmless_value_gets_nothing(text):
    assert levels(text) == {}


@pytest.mark.parametrize(
    "place", ["¤,§", "¤:§", "¤ / §", "§ goes with ¤", "| ¤ | § |", "id: ¤\n\nother half: §", "¤/§"]
)
@pytest.mark.parametrize(
    ("identifier", "form"),
    [
        (AWS_ID, "{40s}"),
        (filled("AC{32h}"), "{32h}"),
        (filled("LTAI{20b}"), "{30b}"),
        (filled("rzp_live_{14b}"), "{24b}"),
    ],
)
def test_the_secret_half_beside_an_id_is_an_error(place, identifier, form):
    for seed in range(10):
        secret = filled(form, seed)
        assert levels(place.replace("¤", identifier).replace("§", secret)).get(secret) == "error"
        assert levels(place.replace("¤", "kim").replace("§", secret)) == {}


@pytest.mark.parametrize("place", ["client id: ¤ / §", "Client ID and secret: `¤`, `§`", "client_id=¤:§"])
def test_a_client_secret_after_its_id_is_an_error(place):
    assert levels(place.replace("¤", UUID).replace("§", KEY)) == {KEY: "error"}


def test_a_commit_beside_an_id_is_no_secret():
    assert levels(f"Removed {AWS_ID} in {body(40, HEX)}") == {AWS_ID: "error"}
    assert levels(f"client id: {UUID}, {filled('{8h}-{4h}-{4h}-{4h}-{12h}', 1)}") == {}


def test_a_generated_word_on_the_line_of_a_leak_is_masked():
    assert levels(f"{GITHUB} and {KEY}\n{body(41)}") == {GITHUB: "error", KEY: "note"}


def test_a_value_that_is_a_leak_in_one_place_is_one_in_all():
    text = f"Sign in as kim@example.com / {CHOSEN}\n\nDB_PASSWORD={CHOSEN}"
    assert [secrets.level_of(label) for _, _, label in secrets.find(text)] == ["error", "error"]


def test_a_second_leak_on_a_line_stays_an_error():
    assert levels(f"{AWS_ID} and backup-{GITHUB}") == {AWS_ID: "error", GITHUB: "error"}


def test_a_projects_own_pattern_is_never_doubted():
    text = f"Sign in as kim@example.com / {CHOSEN}"
    own = (text.index(CHOSEN), len(text), "a door code")
    assert secrets.find(text, [own]) == [own]
    assert secrets.find(text, [(own[0] + 2, *own[1:])]) == [own]


def test_letters_in_the_order_of_the_alphabet_are_a_sample():
    sample, shuffled = "bC4eFg8hJkLmNpQr", "Lm4bQr8eNpJkFgCh"
    assert levels(f'"temporaryPassword": "{sample}"') == {}
    assert levels(f'"temporaryPassword": "{shuffled}"') == {shuffled: "error"}


@pytest.mark.parametrize(("account", "level"), [("user1", "note"), ("shop1", "error")])
def test_a_numbered_test_user_has_no_real_mailbox(account, level):
    assert levels(f"It seeds a test user (`{account}@gmail.com` / `{CHOSEN}`)") == {CHOSEN: level}
