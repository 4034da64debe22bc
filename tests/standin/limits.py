"""Discord's documented limits on what a bot sends. Each check yields the limits that were broken."""

MAX_FILE_BYTES = 10 << 20

_EMBED_TEXTS = {"title": 256, "description": 4096}
_CONTROL_TEXTS = {"custom_id": 100, "label": 80, "placeholder": 150}


def _over(what, size, limit):
    if size > limit:
        yield f"{what}: {size} is over the limit of {limit}"


def of_message(body, files):
    yield from _over("content", len(body.get("content") or ""), 2000)
    yield from _of_embeds(body.get("embeds") or ())
    yield from _of_rows(body.get("components") or ())
    yield from _over("files", len(files), 10)
    for name, content in files.items():
        yield from _over(name, len(content), MAX_FILE_BYTES)
    for attachment in body.get("attachments") or ():
        yield from _over("alt text", len(attachment.get("description") or ""), 1024)
    # Not Discord's rule but ours: without this, a name such as @everyone would ping.
    if body.get("content") and body.get("allowed_mentions", {}).get("parse") != []:
        yield "mentions are not restricted"


def of_choices(body):
    yield from _over("choices", len(body["choices"]), 25)
    for choice in body["choices"]:
        yield from _over("choice", max(len(choice["name"]), len(str(choice["value"]))), 100)


def of_modal(body):
    yield from _over("modal title", len(body["title"]), 45)
    yield from _over("modal components", len(body["components"]), 5)


def _of_embeds(embeds):
    yield from _over("embeds", len(embeds), 10)
    texts = []
    for embed in embeds:
        fields = embed.get("fields", ())
        yield from _over("fields", len(fields), 25)
        texts += [(name, embed.get(name, ""), limit) for name, limit in _EMBED_TEXTS.items()]
        texts += [("field name", field["name"], 256) for field in fields]
        texts += [("field value", field["value"], 1024) for field in fields]
        texts.append(("footer", embed.get("footer", {}).get("text", ""), 2048))
    for what, text, limit in texts:
        yield from _over(what, len(text), limit)
    yield from _over("all embeds", sum(len(text) for _what, text, _limit in texts), 6000)


def _of_rows(rows):
    yield from _over("rows", len(rows), 5)
    controls = [control for row in rows for control in row["components"]]
    for row in rows:
        yield from _over("controls in a row", len(row["components"]), 5)
    for control in controls:
        yield from _over("menu options", len(control.get("options", ())), 25)
        for name, limit in _CONTROL_TEXTS.items():
            yield from _over(name, len(control.get(name) or ""), limit)
    if len({control["custom_id"] for control in controls}) < len(controls):
        yield "two controls share a custom id"
