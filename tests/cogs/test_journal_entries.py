"""Opening a journal entry that its page truncates."""

from tests.cogs.street.helpers import StreetDriver


async def record_events(guild, texts, secret_text):
    def record(state):
        for text in texts:
            state.record_event(text)
        state.record_event(secret_text, is_secret=True)

    await guild.gm.slash("campaign gm")
    await StreetDriver(guild).update_state(record)


async def test_a_truncated_entry_opens_with_secrets_for_the_gm_only(guild):
    await record_events(guild, ["word " * 100 + "ending"], "xyzzy")
    for user in (guild.ann, guild.gm):
        page = await user.slash("journal")
        assert "ending" not in page.text
        assert len(page.option_labels) == 1
        card = await user.select(page, "#")
        assert (card.ephemeral, "ending" in card.text) == (True, True)
        assert ("xyzzy" in card.text) is (user is guild.gm)


async def test_an_entry_longer_than_a_message_is_paginated(guild):
    await record_events(guild, ["@" * 2000, "🦇" * 2000], "xyzzy")
    card = await guild.ann.select(await guild.ann.slash("journal"), "#")
    text = card.text
    while "More ›" in card.buttons:
        card = await guild.ann.click(card, "More ›")
        text += card.text
    assert (text.replace("<@", "").count("@"), text.count("🦇")) == (2000, 2000)


async def test_a_truncated_entry_opens_from_pending(guild):
    await record_events(guild, ["word " * 100 + "ending"], "xyzzy")
    page = await guild.ann.slash("pending")
    assert "Nothing is waiting" in page.text
    assert "ending" not in page.text
    card = await guild.ann.select(page, "#")
    assert ("ending" in card.text, "xyzzy" in card.text) == (True, False)
