"""Photographs messages that the bot sent to the simulated Discord, in a layout like Discord's."""

import base64
import html
import re
from pathlib import Path

from babel.dates import format_timedelta
from playwright.async_api import Browser

from tests.support.loopback import Message
from tests.support.loopback.protocol import Component, Json

_STYLE = """
body { margin: 0; font: 15px/1.4 sans-serif; color: #dbdee1; background: #313338 }
main { display: inline-flex; gap: 32px; padding: 16px }
section { display: flex; flex-direction: column; gap: 8px; width: 380px }
img { width: 100%; border-radius: 8px }
small { font-size: 13px; color: #949ba4 }
nav { display: flex; flex-wrap: wrap; gap: 8px }
nav span { padding: 6px 14px; border-radius: 8px; font-size: 14px; color: white; background: #4e5058 }
nav .style1 { background: #5865f2 }
nav .style3 { background: #248046 }
nav .style4 { background: #da373c }
nav .disabled { opacity: 0.5 }
"""


async def photograph_messages(browser: Browser, path: Path, messages: list[Message], now: float) -> None:
    """Saves the messages side by side, as they read at that moment."""
    sections = ("".join(_component(each, message, now) for each in message.components) for message in messages)
    body = "".join(f"<section>{section}</section>" for section in sections)
    page = await browser.new_page(device_scale_factor=1.5)
    await page.set_content(f"<style>{_STYLE}</style><main>{body}</main>")
    await page.locator("main").screenshot(path=path)
    await page.close()


def _component(component: Json, message: Message, now: float) -> str:
    match component["type"]:
        case Component.GALLERY:
            return f'<img src="data:image/png;base64,{base64.b64encode(message.attachments[0].data).decode()}">'
        case Component.TEXT:
            return f"<div>{_markdown(component['content'], now)}</div>"
        case _:
            return f"<nav>{''.join(map(_button, component['components']))}</nav>"


def _button(button: Json) -> str:
    classes = f"style{button['style']} {'disabled' if button.get('disabled') else ''}"
    return f'<span class="{classes}">{html.escape(button["label"])}</span>'


def _markdown(text: str, now: float) -> str:
    """Converts the little of Discord's markup that these messages use."""
    text = re.sub(r"<t:(\d+):R>", lambda found: f"in {format_timedelta(int(found[1]) - now, locale='en')}", text)
    text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html.escape(text))
    text = re.sub(r"(?m)^-# (.*)", r"<small>\1</small>", text)
    return re.sub(r"\\(.)", r"\1", text).replace("\n", "<br>")
