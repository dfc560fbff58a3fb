"""What a word's place in its clause says of it: whether it can be passed over, and what it can be."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Form, Sort
from referee.reading.chart import Thing
from referee.reading.fits import Clause, Filled, Search
from referee.reading.language import language
from referee.reading.lexicon import LIGHT_VERB, WHAT_WAS_WRONG

_INDEFINITE = {"a", "an", "another", "new"}


class WordOrder:
    """For one form of one command. With no `verb`, the verb has been left out."""

    def __init__(self, search: Search, clause: Clause, command: Command, form: Form, verb: Thing | None) -> None:
        self._chart, self._scene, self._english = search.chart, search.scene, language()
        self._command, self._form, self._verb = command, form, verb
        self._start = clause.start
        self._stand_ins = search.scene.lexicon.implied.get(command.verb, ())
        # `by way of` says nothing of who acts.
        words = pairwise([*self._chart.words[clause.start : clause.end], ""])
        self._is_passive = any(word in self._english.by and following != "way" for word, following in words)

    def cost_of_the_verb(self) -> int:
        """Once play has begun, `the VIPs run` is an order to them before it is a phrase for setting up."""
        assert self._verb
        verb, is_setting_up = self._verb, self._command.kind is Kind.CORRECTION and self._scene.names.state.turn
        names = self._chart.at(verb.start, Sort.NAME) if is_setting_up and verb.plain == self._command.verb else ()
        return verb.cost + (6 if any(name.end < verb.end for name in names) else 0)

    # Passing words over

    def is_a_marker(self, word: str) -> bool:
        """Whether it says what the next name is for."""
        return word in self._english.aiming or word in self._english.using or self._marks_the_actor(word)

    def _marks_the_actor(self, word: str) -> bool:
        """As in `w1 is shot by a`, and `attack w1 from a`."""
        return word in self._english.by or (word == "from" and self._command.verb in self._english.hostile)

    def can_drop(self, small: Thing) -> bool:
        english, word, following = self._english, small.plain, self._chart.word(small.end)
        if self._is_a_move_of_its_own(small):
            return False
        if word == LIGHT_VERB:
            # In `a fires and holds`, it is an order of its own.
            is_a_noun = self._chart.is_a_question or self._chart.word(small.start - 1) == "'s"
            stands_alone = following in {*english.joining, ""} and not is_a_noun
            return bool(self._verb) and not stands_alone
        if word in ("a", "an", "some"):
            return self._is_an_article(small)
        if word == WHAT_WAS_WRONG:
            return self._command.kind is Kind.CORRECTION
        if word in english.pronouns and self._is_the_object(small):
            return False
        if word == "to" and self._chart.word(small.start - 1) == "down" and self._chart.at(small.end, Sort.NUMBER):
            # `is down to 2` is not `is down 2`.
            return self._command.verb != "lose"
        if word in english.idle:
            return self._command.kind is not Kind.ORDER
        may_be_the_verb = self.is_a_marker(word) or word in english.particles or word in english.joining - {","}
        # `b > w2 k3` has a result, and so is no move.
        is_an_arrow = word == "to" and self._command.verb == "fire" and "kill" in self._outcomes()
        return bool(self._verb) or not may_be_the_verb or word in self._stand_ins or is_an_arrow

    def _outcomes(self) -> set[str]:
        return {result.plain.partition(" ")[0] for result in self._chart.all(Sort.RESULT)}

    def _is_the_object(self, pronoun: Thing) -> bool:
        """In `Charlie kills it`, Charlie is not the one to remove."""
        verb, is_a_removal = self._verb, self._command.verb == "remove"
        names = self._chart.all(Sort.NAME)
        return bool(is_a_removal and verb and verb.end == pronoun.start and any(n.end == verb.start for n in names))

    def _is_a_move_of_its_own(self, word: Thing) -> bool:
        """As in `w1 moves toward Echo and fires`."""
        chart, between = self._chart, self._chart.words[word.end : self._verb.start] if self._verb else ()
        is_a_move = bool(between) and any(verb.plain == "move" for verb in chart.at(word.start, Sort.VERB))
        return is_a_move and bool(chart.at(word.end, Sort.RELATIVE)) and not self._english.joining.isdisjoint(between)

    def _is_an_article(self, small: Thing) -> bool:
        """Anywhere but before a noun, a is a unit, even if there is none of that name."""
        following = self._chart.word(small.end)
        if following in self._english.classifiers:
            # `kill a model of w1` is not the whole of w1.
            return self._command.verb != "remove"
        starts_a_clause = self._chart.word(small.start - 1) in {*self._english.joining, ""}
        if starts_a_clause and small.plain in self._scene.names.units and self._chart.at(small.end, Sort.VERB):
            return False
        nouns = (Sort.WORD, Sort.RAW, Sort.VERB) if small.start else (Sort.WORD, Sort.RAW)
        is_before_a_noun = following in ("new", "shot", *self._english.ordinals)
        return small.plain != "a" or is_before_a_noun or bool(self._chart.at(small.end, *nouns))

    def is_only_asked_about(self, thing: Thing) -> bool:
        """In `the odds of a hitting w1`, nobody fires."""
        if thing.sort is not Sort.VERB or self._command.kind is not Kind.LOOK or len(self._chart.word(thing.start)) < 2:
            return False
        look = self._scene.play.ruleset.previews.get(thing.plain, "").partition(" ")[0]
        is_joined = self._chart.word(thing.start - 1) in self._english.joining
        are_its_odds = self._command.verb == "odds" and thing.plain in self._english.hostile
        return not is_joined and (self._chart.is_a_question or look == self._command.verb or are_its_odds)

    def repeats_the_verb(self, thing: Thing) -> bool:
        """As the last word does in `a holds its fire for reserve`."""
        is_the_same = self._verb and thing.sort is Sort.VERB and thing.plain == self._verb.plain
        is_joined = not self._english.joining.isdisjoint(self._chart.words[self._start : thing.start][-2:])
        is_a_word = len(self._chart.word(thing.start)) > 2
        return bool(is_the_same) and is_a_word and not is_joined and self._command.kind is Kind.ORDER

    # Using them

    def can_use(self, thing: Thing, term: int) -> bool:
        chart = self._chart
        if thing.only_for not in ("", self._command.verb):
            return False
        if thing.members and chart.word(thing.start - 1) == "between" and "and" in chart.words[thing.start : thing.end]:
            return False
        if thing.sort is Sort.NAME and chart.word(thing.start) in self._english.pronouns:
            return bool(self._verb) and self._command.kind is Kind.ORDER and bool(term or not self._form.acts)
        if thing.sort in (Sort.POINT, Sort.DIRECTION):
            return self._can_use_a_place(thing)
        if thing.sort is Sort.WORD and self._is_a_move_of_its_own(thing):
            return False
        if (thing.sort, thing.plain) == (Sort.WORD, "all"):
            # In `all missiles` it is only a count.
            is_before_its_target = any(name.plain in self._scene.names.every_part for name in chart.at(thing.end))
            is_alone = is_before_its_target or chart.at(thing.end, Sort.VERB) or not chart.at(thing.end, Sort.WORD)
            return bool(is_alone) and not (chart.word(thing.start) == "both" and chart.at(thing.end, Sort.VERB))
        if thing.sort is Sort.NAME and chart.words[thing.start : thing.end] == ["all"]:
            # `all dead` is a result, and never the whole army.
            return self._command.verb != "remove" and not any(
                self._scene.names.parts(word.plain) for word in chart.at(thing.end, Sort.WORD)
            )
        if (thing.sort, thing.plain) == (Sort.WORD, "to") and not self._verb:
            # `g1 on o1` is not a move, though after a verb `on` can mean `to`.
            return chart.word(thing.start) in self._stand_ins
        if self._verb and "places" in self._verb.plain.split() and self._scene.names.side(thing.plain):
            return False
        if not self._scene.names.every_part.isdisjoint(thing.plain.split(",")):
            return self._can_use_a_part(thing, term)
        if thing.sort is not Sort.NAME or self._command.kind is not Kind.CORRECTION:
            return True
        # `put a tanker at 5,5` is not about the tanker that is already there.
        is_indefinite = bool({chart.word(thing.start - 1), chart.word(thing.start - 2)} & _INDEFINITE)
        return thing.cost <= 1 or not (is_indefinite or Sort.NEW in self._form.terms[term].slot.takes)

    def _can_use_a_place(self, thing: Thing) -> bool:
        """A point, or a direction."""
        verb = self._command.verb
        if thing.sort is Sort.DIRECTION:
            # With no length, a move toward something would overshoot it. An n that starts the line is next.
            is_next = thing.start == 0 and self._chart.words[: thing.end] == ["n"]
            return not (is_next or (verb == "move" and thing.plain.startswith("<toward")))
        if verb == "state":
            # `what is in 0811` is about whoever is there.
            return not self._chart.at(thing.start, Sort.NAME)
        if not self._verb and verb in self._english.hostile:
            # `o1 0812` is a move, and `o1 at 0812` is fire.
            return self._chart.word(thing.start - 1) in self._english.aiming
        return True

    def _can_use_a_part(self, part: Thing, term: int) -> bool:
        """A weapon or the treads, on a unit with a record sheet."""
        if self._command.kind is Kind.LOOK:
            return True
        # `the secondaries fire` is all of them, and o1.secondary is only one.
        is_plural = self._chart.word(part.end - 1).endswith("s") and self._chart.word(part.start) != "one"
        # In `fire secondaries h1`, they come where the firer does.
        comes_first = part.start == 1 and self._chart.at(0, Sort.VERB) and self._chart.at(part.end, Sort.NAME)
        are_several = self._form.acts and is_plural and (not term or (comes_first and not part.plain.endswith("s")))
        # To any other command it would be the whole, and an Ogre that had only lost a gun would be removed.
        return self._command.verb in self._english.hostile and not are_several

    def can_play_the_part(self, name: Thing, term: int, marker: str, filled: Sequence[Filled]) -> bool:
        """Who does it, and to whom, is told by the order of the words and by the marker before the name."""
        english, verb, is_actor = self._english, self._verb, self._form.acts and term == 0
        actor = next((each.thing for each in filled if each.term == 0), None)
        if not any(form.acts for form in self._command.forms):
            return True
        if (owner := self._end_of_the_owner()) is not None:
            # In `the Brain directs w1's fire`, the Brain is not shot at.
            has_its_own_verb = self._chart.at(name.end, Sort.VERB) and not self._chart.at(name.end, Sort.SCORING)
            return is_actor if name.end == owner else not (is_actor or has_its_own_verb)
        if self._marks_the_actor(marker):
            return is_actor
        if marker in english.aiming and (self._command.kind is Kind.ORDER or self._form.terms[1:]):
            return not is_actor
        if verb and name.end <= verb.start:
            return is_actor != self._is_passive or actor is not None
        if marker in english.using and not is_actor:
            # `join a with b`, but not `attack w1 with b`.
            if not (self._form.acts and actor):
                return False
            side = self._scene.names.side
            return bool(verb and actor.end <= verb.start) or side(actor.plain) == side(name.plain)
        return True

    def _end_of_the_owner(self) -> int | None:
        """Of Bravo, in `w2 loses two to Bravo's fire` or `to Bravo's laser fire`."""
        if not self._verb:
            return None
        word, start = self._chart.word, self._verb.start
        if word(start - 1) == "'s" and word(start - 2) != "let":
            return start - 1
        return start - 2 if word(start - 2) == "'s" and word(start) == "fire" and not word(start + 1) else None

    def is_how_many_fire(self, number: Thing) -> bool:
        """As 3 is in `a fires 3 at w1`."""
        if number.sort is not Sort.NUMBER or not self._verb or self._command.verb not in self._english.hostile:
            return False
        english, following = self._english, self._chart.word(number.end)
        is_counted = following in {*english.aiming, *english.classifiers, "shot", "shots"}
        return is_counted and (number.start == self._verb.end or (self._verb.start < 0 and number.start == self._start))

    def is_aimed_at_a_friend(self, filled: Sequence[Filled]) -> bool:
        sides = [self._scene.names.side(each.thing.plain) for each in filled if each.thing.sort is Sort.NAME]
        return self._command.verb in self._english.hostile and len(set(sides)) < len(sides)

    def is_the_nearest(self, name: Thing, filled: Sequence[Filled]) -> bool:
        names, actor = self._scene.names, next((each.thing for each in filled if each.term == 0), name)
        rivals = [rival for rival in name.nearest_of if names.side(rival) != names.side(actor.plain)]
        return actor.sort is Sort.NAME and name.plain == min(rivals, key=partial(names.gap, actor.plain), default="")
