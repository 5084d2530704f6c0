"""Made-up credentials, assembled at run time so that no file holds one."""

import random
import string

B62 = string.ascii_letters + string.digits
URL = B62 + "_-"
B64 = B62 + "+/"
HEX = "0123456789abcdef"


def body(length, alphabet=B62, seed=0):
    return "".join(random.Random(f"{length} {seed}").choices(alphabet, k=length))


def card(prefix, length):
    """With the check digit that makes it valid."""
    digits = prefix + body(length - len(prefix) - 1, string.digits)
    total = sum(sum(divmod(int(digit) * (2 - place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return digits + str(-total % 10)


def private_key(kind="RSA PRIVATE KEY", joint="\n"):
    lines = [body(64, B64, seed) for seed in range(3)]
    return joint.join([f"-----BEGIN {kind}-----", *lines, "Qw==", f"-----END {kind}-----"])


def tokens(seed=0):
    """One of each issuer's shapes, by name."""

    def part(length, alphabet=B62):
        return body(length, alphabet, seed)

    def number(length):
        return part(length, string.digits)

    web_token = f"eyJ{part(30, URL)}.ey{part(60, URL)}.{part(43, URL)}"
    marker = "T3Blb" + "kFJ"
    bodies = {
        **dict.fromkeys(["sk-ant-api03-", "sk-ant-admin01-", "sk-ant-oat01-", "sk-ant-ort01-"], part(93, URL) + "AA"),
        **dict.fromkeys(["sk-proj-", "sk-svcacct-", "sk-admin-"], part(58, URL) + marker + part(74, URL)),
        "sk-": part(20) + marker + part(20),
        **dict.fromkeys(["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "npm_"], part(36)),
        "github_pat_": f"{part(22)}_{part(59)}",
        **dict.fromkeys(["glpat-", "gldt-", "glrt-"], part(20, URL)),
        **dict.fromkeys(["AKIA", "ASIA", "ABIA", "ACCA"], part(16, string.ascii_uppercase + "234567")),
        "ABSK": part(120, B64) + "==",
        "AIza": part(35, URL),
        "AQ.Ab8RN6": part(44, URL),
        "ya29.": part(90, URL),
        "xoxb-": f"{number(12)}-{number(13)}-{part(24)}",
        "xoxp-": f"{number(11)}-{number(12)}-{number(13)}-{part(32, HEX)}",
        "xapp-": f"1-A{number(10)}-{number(13)}-{part(64, HEX)}",
        **dict.fromkeys(["xoxe-", "xoxc-", "xoxd-", "xoxe.xoxp-"], f"1-{part(80)}"),
        "hooks.slack.com/services/": f"T{number(8)}/B{number(10)}/{part(24)}",
        **dict.fromkeys(["sk_live_", "sk_test_", "rk_live_", "rk_test_"], part(24)),
        "pypi-AgEIcHlwaS5vcmc": part(50, URL),
        **dict.fromkeys(["hf_", "api_org_"], part(34)),
    }
    return {prefix: prefix + rest for prefix, rest in bodies.items()} | {
        "installation": f"ghs_{number(6)}_{web_token}",
        "routable": f"glpat-{part(40, URL)}.01.{part(9, HEX)}",
        "routable without a version": f"glpat-{part(40, URL)}.{part(9, HEX)}",
        "web token": web_token,
        "unsigned web token": web_token.rpartition(".")[0] + ".",
    }
