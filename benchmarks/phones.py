"""Players who know what they want, and take the shortest way to it through whatever screens there are.

A button is one tap, and so are a radio button, a checkbox and a form's Submit. A drop-down menu takes one to open and
one for each choice. What a form already shows costs nothing. A typed field is counted by itself, and as no tap.
"""

from collections import Counter

from discord import ComponentType

from bot.campaigns.replies import LAST_PAGE, Caller, Look, MyMove, Resume, Tap, decode_link, encode_link
from bot.campaigns.screens import moves
from tests.support.cog_harness import Form, Seen

MOST_SCREENS = 30


class Act:
    """An intention: a command, by its class's name or any of several, and the answers, by their fields' names.

    `about` is part of the prompt's subject, where several buttons give that command.
    """

    def __init__(self, command, about="", /, **answers):
        self.command, self.about, self.answers = command, about, answers

    def fits(self, link):
        kinds = self.command.split()
        return isinstance(link, Tap) and link.prompt.partition(":")[0] in kinds and self.about in link.prompt


def buttons_of(seen):
    return [(control["label"], decode_link(control["custom_id"])) for control in seen.controls if "label" in control]


def matching(wanted, options):
    """Return the options that some answers name, in full or by their start."""
    values = [option["value"] for option in options]
    named = ([text] if text in values else [value for value in values if value.startswith(text)] for text in wanted)
    return [found[0] for found in named if found]


def is_drop_down(control):
    return control["type"] == ComponentType.string_select.value


def as_list(answer):
    return answer if isinstance(answer, list) else [str(answer)]


class Phones:
    """Plays visits to the channel, and counts what they cost."""

    def __init__(self, cogs):
        self.cogs, self.counts, self.trail = cogs, Counter(), []

    async def play(self, visits):
        for member, *acts in visits:
            await self.visit(member, *acts)

    async def visit(self, member, *acts):
        """Start from the status message, and go on from each receipt. An act that is not offered is passed over."""
        seen = None
        for index, act in enumerate(acts):
            starts = [*([seen] if seen else []), member.status()]
            ways = [(way, start) for start in starts if (way := await self._way(member, buttons_of(start), act))]
            if not ways:
                self.trail.append(f"{member.actor.name} is not offered {act.command}")
                continue
            way, seen = min(ways, key=lambda found: len(found[0]))
            self.trail.append(f"{member.actor.name}, {act.command}:")
            for link in way:
                seen = await self._tap(seen, link)
            # One form may ask for several acts' answers.
            later = {name: answer for other in acts[index:] for name, answer in other.answers.items()}
            seen = await self._finish(seen, act, later | act.answers)

    async def _way(self, member, buttons, act):
        """Return the links of the fewest buttons that begin an act. Looking ahead is free, and changes nothing."""
        caller = Caller(member.id, guild=self.cogs.guild.id, channel=self.cogs.channel.id)
        campaigns, screens, known = self.cogs.env.bot.campaigns, [([], buttons)], set()
        for way, offered in screens:
            for _, link in offered:
                is_shared = isinstance(link, MyMove)
                if act.fits(
                    moves.find(await campaigns.writer.load(link.campaign), caller, link) if is_shared else link
                ):
                    return [*way, link]
            for _, link in offered:
                if isinstance(link, Look) and link.show.view == "choices" and link not in known and link.show.page < 3:
                    known.add(link)
                    reply = await campaigns.follow(caller, link)
                    screens.append(([*way, link], [(button.label, button.link) for button in reply.buttons]))
        return None

    async def _finish(self, seen, act, answers):
        """Go through an act's forms, menus and questions, to its receipt."""
        turned = set()
        for _ in range(MOST_SCREENS):
            if isinstance(seen, Form):
                seen = await self._fill(seen, answers)
                continue
            assert not seen.refused, "\n".join([*self.trail, seen.text])
            links = [link for _, link in buttons_of(seen)]
            if menu := next((control for control in seen.controls if "options" in control), None):
                seen = await self._answer_menu(seen, menu, act, turned)
            elif "✅" not in seen.text.partition("\n")[0] and links and isinstance(links[0], Resume | Tap):
                seen = await self._tap(seen, links[0])
            else:
                return seen
        raise AssertionError("\n".join([*self.trail, f"There is no way through {seen!r}"]))

    async def _answer_menu(self, seen, menu, act, turned):
        """Choose from a menu, which does not say what field it is, or turn its page, or leave it."""
        wanted = [text for answer in act.answers.values() for text in as_list(answer)]
        chosen, page = matching(wanted, menu["options"]), menu["options"][0]["value"]
        if menu.get("max_values", 1) == 1:
            chosen = chosen[:1] or [page] * (len(menu["options"]) == 1 and bool(menu.get("min_values", 1)))
        shown = {option["value"] for option in menu["options"] if option.get("default")}
        if chosen and set(chosen) != shown:
            self._count(f"[{', '.join(chosen)}]", taps=is_drop_down(menu) + len(set(chosen) ^ shown))
            return await seen.choose(*chosen)
        links = [link for _, link in buttons_of(seen) if isinstance(link, Tap)]
        onward = [link for link in links if link.page > 0][-1:] * (not chosen and page not in turned)
        turned.add(page)
        ways = onward or [link for link in links if link.page == LAST_PAGE]
        assert ways, "\n".join([*self.trail, f"There is no answer to {seen!r} among {wanted}"])
        return await self._tap(seen, ways[0])

    async def _fill(self, form, answers):
        shown, values, taps, typed = form.prefilled(), {}, 1, 0
        for name in form.fields.keys() & answers.keys():
            field, answer = form.fields[name], answers[name]
            if "options" in field:
                values[name] = matching(as_list(answer), field["options"])
                assert values[name], "\n".join([*self.trail, f"{answer} is not among {field['options']}"])
                is_single = field["type"] == ComponentType.radio_group.value or field.get("max_values") == 1
                before = set(as_list(shown.get(name, [])))
                changes = len(set(values[name]) - before if is_single else set(values[name]) ^ before)
                taps += changes + (changes > 0 and is_drop_down(field))
            elif isinstance(answer, bool):
                values[name] = answer
                taps += answer != bool(field.get("default"))
            else:
                values[name] = ", ".join(as_list(answer))
                typed += values[name] != shown.get(name, "")
        self._count(f"form({', '.join(form.fields)})", taps=taps, typed=typed)
        return await form.fill(**values)

    async def _tap(self, seen, link):
        label = next(label for label, other in buttons_of(seen) if other == link)
        self._count(label, taps=1)
        last = ((seen.result.followups if seen.result else None) or [seen.message])[-1]
        return Seen.of(seen.actor, await seen.actor.click(last, custom_id=encode_link(link)))

    def _count(self, what, **costs):
        self.counts.update(costs)
        self.trail[-1] += f" {what} ({costs['taps']}) ·"
