import discord
import pytest

from bot.services.characters import CHARACTERS_PER_AUTHOR
from rules.house_rules import HouseRules, LabelStyle
from rules.street.heroes import Hero
from tests.helpers import click_stale, load_stored_state


async def test_a_servers_first_command_starts_its_campaign(guild):
    await guild.ann.slash("dice")
    listing = await guild.ann.slash("campaign list")
    assert "Street Level · No GM · played here" in listing.text


async def test_only_an_admin_starts_a_campaign(guild):
    error_card = await guild.ann.slash("campaign new", name="Mine")
    assert error_card.ephemeral
    assert "Manage Server" in error_card.text


async def test_each_channel_keeps_its_own_campaign(guild):
    docks = guild.handle.create_text_channel("docks")
    await guild.gm.in_channel(docks).slash("campaign new", name="Harbor", game="Gutterpunk")
    await guild.ann.in_channel(docks).slash("dice", dice="3d8")
    assert "3d8" not in (await guild.ann.slash("journal")).text
    await guild.gm.slash("campaign use", name=" HARBOR ")
    assert "3d8" in (await guild.ann.slash("journal")).text


async def test_a_duplicate_campaign_name_is_rejected(guild):
    await guild.gm.slash("campaign new", name="Café Noir")
    error_card = await guild.gm.slash("campaign new", name="cafe noir")
    assert "The name Café Noir is taken" in error_card.text


async def test_a_server_is_limited_to_25_campaigns(guild):
    for number in range(25):
        await guild.gm.slash("campaign new", name=f"{number:*>60}")
    assert "holds 25" in (await guild.gm.slash("campaign new", name="More")).text
    assert "played here" in (await guild.gm.slash("campaign list")).text


async def test_a_player_cannot_appoint_the_first_gm_but_a_gm_can_appoint_the_next(guild):
    assert "Manage Server" in (await guild.ann.slash("campaign gm")).text
    await guild.gm.slash("campaign gm", member=guild.ann)
    reassigned = await guild.ann.slash("campaign gm", member=guild.bob)
    assert f"GM: <@{guild.bob.id}>" in reassigned.text
    assert (await guild.ann.slash("campaign gm")).ephemeral


async def test_a_role_can_be_the_gm(guild):
    role = guild.handle.create_role("Referees")
    cat = guild.add_user("Cat", role)
    await guild.gm.slash("campaign gm", role=role)
    assert "Only the GM" in (await guild.ann.slash("campaign settings", labels="as printed")).text
    assert "clean → as printed" in (await cat.slash("campaign settings", labels="as printed")).text


async def test_a_gm_cannot_take_another_campaigns_channel(guild):
    docks = guild.handle.create_text_channel("docks")
    await guild.gm.slash("campaign new", name="First")
    await guild.gm.in_channel(docks).slash("campaign new", name="Second")
    await guild.gm.in_channel(docks).slash("campaign gm", member=guild.ann)
    assert "This channel plays First" in (await guild.ann.slash("campaign use", name="Second")).text


async def test_a_house_rule_persists_across_a_restart_and_can_be_undone(guild):
    changed = await guild.ann.slash("campaign settings", labels="as printed")
    await guild.restart()
    rules = (await load_stored_state(guild)).get_singleton(HouseRules)
    assert rules.labels is LabelStyle.AS_PRINTED
    assert "Undone" in (await guild.ann.click(changed, "Undo")).text
    assert (await load_stored_state(guild)).get_singleton(HouseRules).labels is LabelStyle.CLEAN
    assert "undone already" in (await click_stale(guild, guild.ann, changed, "Undo")).text


async def test_deletion_requires_confirmation_and_invalidates_buttons(guild):
    await guild.gm.slash("campaign new", name="Doomed")
    old_card = await guild.gm.slash("campaign settings", labels="as printed")
    await guild.gm.click(await guild.gm.slash("campaign delete", name="Doomed"), "Keep it")
    assert "Doomed" in (await guild.gm.slash("campaign list")).text
    await guild.gm.click(await guild.gm.slash("campaign delete", name="Doomed"), "Delete it")
    assert "Doomed" not in (await guild.gm.slash("campaign list")).text
    assert "has been deleted" in (await guild.gm.click(old_card, "Undo")).text


async def test_campaign_names_are_isolated_by_server(guild):
    await guild.gm.slash("campaign new", name="Ours")
    other_guild = guild.env.create_guild("Elsewhere")
    other_guild_user = type(guild.ann)(
        other_guild.add_member(guild.ann.actor.user), other_guild.create_text_channel("a")
    )
    assert "Ours" in await guild.ann.autocomplete("campaign use", "name")
    assert "Ours" not in await other_guild_user.autocomplete("campaign use", "name")


@pytest.mark.parametrize(
    ("game", "archetype", "topic"),
    [
        ("Street Level", "Brawler", "Start here"),
        ("Simple Spy System", "Driver", "Simple Spy System"),
        ("Gutterpunk", "Witch", "Gutterpunk"),
    ],
)
async def test_a_new_campaigns_buttons_open_its_games_sheet_and_help(guild, game, archetype, topic):
    opened = await guild.gm.slash("campaign new", name="Tonight", game=game)
    await guild.ann.click(await guild.ann.click(opened, "Start playing"), archetype)
    assert "Edit" in (await guild.ann.click(opened, "Start playing")).buttons
    assert (await guild.ann.click(opened, "Help")).text.startswith(f"### {topic}")


async def test_the_character_quota_applies_per_player(guild):
    for number in range(CHARACTERS_PER_AUTHOR):
        await guild.ann.slash("hero quick", name=f"Hero {number}")
        await guild.ann.slash("campaign assign", character=f"Hero {number}")
    assert "limit for each player" in (await guild.ann.slash("hero quick")).text
    await guild.bob.slash("hero quick")
    assert len((await load_stored_state(guild)).list_all(Hero)) == CHARACTERS_PER_AUTHOR + 1


@pytest.mark.parametrize("is_mentionable", [False, True])
async def test_appointing_an_unmentionable_role_shows_a_warning(guild, is_mentionable):
    role = guild.handle.create_role("Referees", mentionable=is_mentionable)
    overwrites = {guild.handle.default_role: discord.PermissionOverwrite(mention_everyone=False)}
    channel = guild.handle.create_text_channel("cellar", overwrites=overwrites)
    guild.env.backend.get_guild(guild.handle.id).members[guild.bot.user.id].role_ids.clear()
    card = await guild.gm.in_channel(channel).slash("campaign gm", role=role)
    assert ("Allow anyone to mention this role" in card.text) != is_mentionable


async def test_appointing_everyone_requires_confirmation(guild):
    confirmation = await guild.gm.slash("campaign gm", role=guild.handle.default_role)
    assert confirmation.ephemeral
    assert "only its GM" in (await guild.ann.slash("campaign export")).text
    assert "GM: everyone" in (await guild.gm.click(confirmation, "Make everyone a GM")).text
    assert (await guild.ann.slash("campaign export")).message.attachments
