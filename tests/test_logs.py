import re
import subprocess
import sys

from bot.logs import new_incident_id


def logged(script):
    """Logging is set up for a whole process, so each test has its own."""
    setup = "import logging, bot.logs; bot.logs.configure_logging(['t0ken.abc-def', 'a']); log = logging.getLogger('x')"
    done = subprocess.run([sys.executable, "-c", f"{setup}\n{script}"], capture_output=True, text=True, timeout=120)
    assert done.stdout == ""
    return done.stderr


def test_a_record_is_one_line_whatever_it_holds():
    output = logged(r"log.info('name %s', 'one\nINFO two\x1b[0m'); log.debug('unseen')")
    assert re.fullmatch(r"[\d-]+ [\d:]+ INFO x: name one\\nINFO two\\x1b\[0m\n", output)


def test_secrets_are_hidden_in_messages_warnings_and_tracebacks():
    output = logged(
        "import warnings\n"
        "log.info('Bot %s!', 't0ken.abc-def')\n"
        "warnings.warn('t0ken.abc-def')\n"
        "log.info('%d', 't0ken.abc-def')\n"
        "try: raise KeyError('t0ken.abc-def')\n"
        "except KeyError as error: log.exception('failed'); raise ValueError('t0ken.abc-def') from error"
    )
    assert "t0ken" not in output
    for expected in ("Bot [hidden]!", "UserWarning: [hidden]", "    KeyError: '[hidden]'", "    ValueError: [hidden]"):
        assert expected in output


def test_tokens_and_passwords_in_addresses_are_hidden():
    output = logged(
        "log.info('/interactions/12/aW50_x-Y/callback /webhooks/34/aW50/messages/5 postgresql://me:p@ss@db/games')"
    )
    assert output.endswith(
        "/interactions/12/[hidden]/callback /webhooks/34/[hidden]/messages/5 postgresql://me:[hidden]@db/games\n"
    )


def test_a_short_password_is_hidden_without_ruining_other_words():
    assert logged("log.info('password a was bad')").endswith("password [hidden] was bad\n")


def test_only_the_voice_warnings_of_discord_are_dropped():
    output = logged(
        "import discord; discord.Client(intents=discord.Intents.default())\n"
        "logging.getLogger('discord.client').warning('kept')"
    )
    assert "voice" not in output and "kept" in output


def test_incident_ids_differ_and_cannot_be_misread():
    ids = {new_incident_id() for _ in range(20)}
    assert len(ids) > 15
    assert all(re.fullmatch(r"[2-9A-HJKMNP-Z]{6}", each) for each in ids)
