"""Build export files, upload them to the bot, and download its attachments."""

import json

from bot.store.exports import schema


def build_export(documents=(), journal=(), **overrides):
    header = {"format": schema.FORMAT, "version": 1, "game": "street", "name": "Night Shift"}
    return header | {"documents": list(documents), "journal": list(journal)} | overrides


def build_document(kind, **body):
    return {"kind": kind, "version": 1, "body": body}


def build_hero(number, **changes):
    return build_document("hero", **{"id": f"h{number}", "name": f"Hero {number}"} | changes)


def build_entry(number, text="Something happens."):
    return {"number": number, "at": 1_700_000_000, "facts": [{"text": text, "about": ["h1"]}]}


def encode_export(file, **options):
    return json.dumps(file, **options).encode()


async def read_attachment(response):
    """Return the file name and content of the response's only attachment."""
    (file,) = response.message.attachments
    return file.filename, await file.read()


async def import_file(guild, content, **options):
    return await guild.gm.slash("campaign import", file=("export.json", content), **options)
