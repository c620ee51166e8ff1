"""Django's settings. Hosts configure them by the environment variables in docs/running.md."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import environ
import platformdirs
from django.core.management.utils import get_random_secret_key

from bloodink_site.hosting import secret_key
from bloodink_site.hosting.lan import lan_address

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# Templates, static files and docs are inside this package in a wheel, and beside it in a checkout.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DOCS = ASSETS / "docs"
DATA = Path(env.str("BLOODINK_DATA", "") or platformdirs.user_data_dir("bloodink")).expanduser()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY_FILE = DATA / "secret-key"
# The key file is written when the database is made. Until then a random key will do:
# bloodink_site.hosting.startup refuses to open an existing database whose key is lost.
SECRET_KEY = (
    env.str("BLOODINK_SECRET_KEY", "")
    or secret_key.read(SECRET_KEY_FILE)
    or get_random_secret_key()
)
# How the host starts `bloodink`, for advice on what to run next. bin/run sets it.
COMMAND: str = env.str("BLOODINK_COMMAND", "") or "bloodink"
DEBUG = env.bool("BLOODINK_DEBUG", False)

# AllowedHostsMiddleware makes the real check, which Django's patterns cannot express.
ALLOWED_HOSTS = ["*"]
HOST_NAMES: list[str] = [name.strip() for name in env.list("BLOODINK_HOSTS", default=[])]
LAN: bool = env.bool("BLOODINK_LAN", False)
GIVEN_LAN_ADDRESS: str = env.str("BLOODINK_LAN_ADDRESS", "")
LAN_ADDRESS: str = (GIVEN_LAN_ADDRESS or lan_address()) if LAN else ""
HTTPS: bool = env.bool("BLOODINK_HTTPS", False)
PROXIES: str = env.str("BLOODINK_PROXIES", "") or "127.0.0.1,::1"
INVITED_ONLY: bool = env.bool("BLOODINK_INVITED_ONLY", False)

DISCORD_API = "https://discord.com/api/v10"
DICE = "rules.engine.dice.RandomDice"
SURPRISE_SEED: int | None = None
# For tests: the origin of one more push service that may be posted to.
PUSH_STAND_IN = ""

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "bloodink.db"}}
_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # A deferred transaction fails at once, without waiting, when another is writing.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # A small page cache will do, since any other thread's write empties it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-500",
    }
else:
    _database.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=True)
    _database["OPTIONS"] = {
        # Time out before a page resends its request, at eight seconds. The pool's retry delay
        # doubles, so a short `reconnect_timeout` makes it notice sooner that the database is back.
        "pool": {"min_size": 2, "max_size": 18, "timeout": 5, "reconnect_timeout": 5},
        "connect_timeout": 5,
        # Notice a database that has vanished without hanging up.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 2,
        "tcp_user_timeout": 20_000,
        **_database.get("OPTIONS", {}),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    # First, so that its `runserver` wins.
    "bloodink_site",
    "bloodink_site.accounts",
    "campaigns",
    "sheets",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "campaigns.access.allowed_hosts.AllowedHostsMiddleware",
    "bloodink_site.tunnels.outside.OutsideHttpsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "bloodink_site.web.security_headers.SecurityHeadersMiddleware",
    "bloodink_site.web.error_pages.WrongMethodPageMiddleware",
    "bloodink_site.web.error_pages.DiskFullSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    # Ahead of the CSRF check, so that a stranger's POST is a 404 like any other request.
    "campaigns.access.gate.GateMiddleware",
    "bloodink_site.hosting.old_demos.DemoUseMiddleware",
    "campaigns.access.deleted_campaigns.DeletedCampaignMiddleware",
    "bloodink_site.web.error_pages.RateLimitPageMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.theme.ThemeCookieMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "bloodink_site.urls"
_CACHED_LOADER = (
    "django.template.loaders.cached.Loader",
    ["bloodink_site.web.template_loader.UnindentingLoader"],
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [_CACHED_LOADER])],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.context_processors.terms",
                "campaigns.theme.theme_context",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "rules.templatetags.rule_links",
                "rules.templatetags.icons_and_dice",
                "rules.templatetags.fragments",
                "sheets.templatetags.salt",
                "sheets.templatetags.ink",
                "campaigns.templatetags.story",
                "campaigns.templatetags.chronicle",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
# WhiteNoise warns if it is missing. A folder that cannot be written is reported at start-up.
with suppress(OSError):
    STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STORAGES = {"staticfiles": {"BACKEND": "bloodink_site.web.static_files.HashedStaticFiles"}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "welcome"

AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

# Browsers share cookies between ports, so Django's usual names would clash with other projects.
SESSION_COOKIE_NAME = "bloodink_session"
CSRF_COOKIE_NAME = "bloodink_csrf"
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds()) if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
# Browsers refuse this header over plain HTTP on a LAN.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "class": "bloodink_site.hosting.log_format.RedactingFormatter",
            "format": "%(asctime)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    # Warnings are mostly refused requests and failed sign-ins, which name people.
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
