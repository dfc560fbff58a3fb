"""G.E.V.'s overruns: a fight to the finish inside one hex."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.grammar import Form, read_words
from referee.engine.commands.slots import SLOTS
from referee.engine.parties import side_title, still_there
from referee.engine.questions import Question, choice_question
from referee.geometry.hexes import Hex
from referee.rules.ogre.asking import Ask
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.combat.aiming import how_many, require_one_each
from referee.rules.ogre.combat.attacks import Attack, Gun, Setting, can_harm, is_wading, plan, targets_among, totalled
from referee.rules.ogre.combat.damage import Target, target_name
from referee.rules.ogre.combat.default_attack import next_attack
from referee.rules.ogre.combat.fights import Fight
from referee.rules.ogre.combat.resolution import resolve, summary
from referee.rules.ogre.movement import ramming
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked, report_in, subject
from referee.rules.ogre.units.pieces import is_infantry, is_ogre, is_post, riders_on
from referee.rules.ogre.units.positions import occupants
from referee.rules.ogre.units.record_sheets import weapon_of, weapons
from referee.rules.ogre.vocabulary import WORDS, Pick

_FORMS = [
    Form(usage, {**SLOTS, **WORDS})
    for usage in ("ram who:WHO aim:TARGET [RESULT]", "GUNS aim:TARGET [with arms:WEAPON] [RESULT]")
]
Picker = Callable[[Piece], bool]
Shot = Callable[[], None]
"""An attack or a ram that has been chosen, and is made by calling it."""


class _Overrun:
    def __init__(self, play: OgrePlay, side: str, hex: Hex, ask: Ask) -> None:
        self.play, self.side, self.hex, self.ask = play, side, hex, ask
        self.is_automatic = False
        """Whether the players have left the rest of the fight to the program."""
        self.rounds = Counter[bool]()
        """How many each side has fired, by whether it is the attacker."""
        self.unarmed = Counter[str]()
        """For an Ogre with nothing to fire, the enemy rounds that it has sat through."""
        self.used = Counter[tuple[str, str]]()

    def party(self, attacking: bool) -> list[Piece]:
        own = (piece for piece in occupants(self.play, self.hex) if (self.play.side(piece) == self.side) == attacking)
        return [piece for piece in own if self.unarmed[piece.name] < self.play.book.rules.overruns.rounds_unarmed]

    def _weapons(self, piece: Piece) -> dict[str, int]:
        """A rack fires only once in a turn."""
        if is_wading(self.play, piece):
            return {}
        found = {GUN: 1} if is_post(self.play, piece) else weapons(self.play, piece)
        racks = (name for name in found if weapon_of(self.play, piece, name).feeds_on)
        return found | {name: found[name] - piece.fired.get(name, 0) for name in racks}

    def guns(self, firers: Sequence[Piece]) -> list[Gun]:
        """Those that have yet to fire in this round."""
        guns = []
        for piece in firers:
            spent = is_infantry(self.play, piece) and any(name == piece.name for name, _ in self.used)
            for weapon, count in self._weapons(piece).items():
                used = 0 if weapon_of(self.play, piece, weapon).is_missile else self.used[piece.name, weapon]
                if count > used and not spent:
                    guns.append(Gun(piece, weapon, count - used))
        return guns

    def _usual(self, guns: Sequence[Gun], attacking: bool) -> list[Attack]:
        """The attack that the program would choose. Squads keep their heavy weapons, and use their own guns."""
        own = [gun for gun in guns if gun.weapon == GUN or not is_infantry(self.play, gun.piece)]
        alone = [[foe] if is_infantry(self.play, foe) else [] for foe in self.party(not attacking)]
        others = [foe for foe in self.party(not attacking) if not is_infantry(self.play, foe)]
        tries = (next_attack(self.play, own, foes, _setting(attacking)) for foes in (others, *alone))
        return next(filter(None, tries), [])

    def fire_round(self, attacking: bool, among: Picker = lambda piece: True) -> bool:
        """Returns whether the fight has got any nearer to its end."""
        helpless = [foe for foe in self.party(not attacking) if is_ogre(self.play, foe) and not self._is_armed(foe)]
        fired = self._fire_all(attacking, among)
        self.rounds[attacking] += 1
        rammed = attacking and self._ogres_ram(among)
        for ogre in still_there(self.play, helpless) if self.party(attacking) else ():
            self.unarmed[ogre.name] += 1
            if ogre not in self.party(not attacking):
                self.play.say(f"{ogre.unit} has nothing to fire, and drops out of the overrun.")
        return fired or rammed or bool(helpless)

    def _fire_all(self, attacking: bool, among: Picker) -> bool:
        self.used, fired, asking = Counter(), False, not self.is_automatic
        while guns := self.guns([piece for piece in self.party(attacking) if among(piece)]):
            usual = self._usual(guns, attacking)
            if not self.party(not attacking) or not (usual or self._could_ram(attacking)):
                break
            chosen = None
            if asking and self._has_a_choice(guns, attacking):
                chosen = self.ask(self._question(guns, usual, attacking))
            asking = chosen is not None
            if not (chosen or usual):
                break
            (chosen or self._shot(usual, attacking))()
            fired = True
        return fired

    def _ogres_ram(self, among: Picker) -> bool:
        """After it has fired, an attacking Ogre may ram. Left to itself, it does so only if it has nothing to fire."""
        play, rammed = self.play, False
        for ogre in (piece for piece in self.party(True) if is_ogre(play, piece) and among(piece)):
            if not (victims := {foe.unit: foe for foe in self._rammable(ogre)}):
                continue
            usual = "pass" if self._is_armed(ogre) else next(iter(victims))
            choice = "auto" if self.is_automatic else self.ask(self._whom_to_ram(ogre, victims, usual))
            if choice == "auto":
                self.is_automatic, choice = True, usual
            if choice in victims:
                ramming.ram(play, ogre, [victims[choice]], ask=self.ask)
                rammed = True
        return rammed

    def _whom_to_ram(self, ogre: Piece, victims: Iterable[str], usual: str) -> Question[str]:
        choices = {word: word for word in (*victims, "pass", "auto")}
        text = f"{side_title(self.play, self.side)}: whom does {ogre.unit} ram, in the overrun in {self.hex}?"
        question = choice_question(text, choices, usual, owner=self.side)
        return replace(
            question,
            passing="auto",
            claims=lambda verb, words: words.removeprefix(f"{ogre.unit} ") if verb == "ram" else None,
        )

    def _is_armed(self, ogre: Piece) -> bool:
        guns = [Gun(ogre, name) for name, count in self._weapons(ogre).items() if count > 0]
        targets = targets_among(self.play, self.party(self.play.side(ogre) != self.side))
        return any(can_harm(self.play, gun, target) for target in targets for gun in guns)

    def _rammable(self, piece: Piece) -> list[Piece]:
        vehicles = (foe for foe in self.party(False) if not is_infantry(self.play, foe))
        return [foe for foe in vehicles if not (piece.is_disabled or ramming.ram_fault(self.play, piece, foe))]

    def _could_ram(self, attacking: bool) -> bool:
        """After its first round, an attacker may ram in place of a shot."""
        return attacking and bool(self.rounds[True]) and any(map(self._rammable, self.party(True)))

    def _has_a_choice(self, guns: Sequence[Gun], attacking: bool) -> bool:
        foes = self.party(not attacking)
        return len(guns) > 1 or len(foes) > 1 or is_ogre(self.play, foes[0]) or self._could_ram(attacking)

    def _shot(self, attacks: Sequence[Attack], attacking: bool, declared: str = "") -> Shot:
        def fire() -> None:
            resolve(self.play, attacks, _setting(attacking), declared, ask=self.ask)
            for gun in (gun for attack in attacks for gun in attack.guns):
                self.used[gun.piece.name, gun.weapon] += gun.number

        return fire

    def _read(self, answer: str, guns: Sequence[Gun], attacking: bool) -> Shot | None:
        play = self.play
        if answer == "auto":
            self.is_automatic = True
            return None
        words = read_words(_FORMS, play, answer)
        target, declared = self._target(words["aim"], attacking), words.get("result", "")
        if "who" in words:
            piece, victim = words["who"][0], target.pieces[0]
            if not self._could_ram(attacking) or piece not in self.party(True):
                raise Refusal("Only an attacker in this hex may ram, and only after its first round. Fire instead.")
            if victim not in self._rammable(piece):
                fault = ramming.ram_fault(play, piece, victim) or f"{piece.unit} cannot ram {victim.unit}"
                raise Refusal(f"{fault}. Fire instead.")
            return lambda: ramming.ram(play, piece, [victim], declared=declared, ask=self.ask)
        chosen = totalled(gun for pick in words["guns"] for gun in self._picked(pick, words.get("arms"), guns, target))
        ready = {(gun.piece.name, gun.weapon): gun.number for gun in guns}
        chosen = [gun._replace(number=min(gun.number, ready[gun.piece.name, gun.weapon])) for gun in chosen]
        require_one_each(play, chosen)
        return self._shot(plan(play, chosen, target, _setting(attacking)), attacking, declared)

    def _target(self, aim: Pick, attacking: bool) -> Target:
        """Squads fight one by one."""
        foes = self.party(not attacking)
        named = [foe for foe in foes if foe.name in {piece.name for piece in aim.pieces}][-1:]
        found = [target for target in targets_among(self.play, named) if target.part in (aim.part or TREADS, "")]
        if not found:
            raise Refusal(f"That is not a target in this overrun. Choose among {label(self.play, foes)}.")
        return found[0]

    def _picked(self, pick: Pick, arms: dict[str, int] | None, guns: Sequence[Gun], target: Target) -> list[Gun]:
        wanted, names = pick.arms(arms), {piece.name for piece in pick.pieces}
        own = [gun for gun in guns if gun.piece.name in names and can_harm(self.play, gun, target)]
        chosen = [g._replace(number=how_many(self.play, g, wanted[g.weapon])) for g in own if g.weapon in wanted]
        chosen = chosen or [g for g in own if not g.stats(self.play).is_missile and not any(wanted)]
        if not chosen:
            raise Refusal(f"{label(self.play, pick.pieces)} cannot fire that now. Name another firer or weapon.")
        return chosen

    def _question(self, guns: Sequence[Gun], usual: Sequence[Attack], attacking: bool) -> Question[Shot | None]:
        play, firers, foes = self.play, [gun.piece for gun in guns], self.party(not attacking)
        suggested = f" The program would fire {summary(play, usual)}." if usual else ""
        title = side_title(play, play.side(firers[0]))
        return Question(
            key=f"overrun {sum(self.rounds.values())} {listed(f'{g.piece.name}.{g.weapon}{g.number}' for g in guns)}",
            text=f"{title}, overrun in {self.hex}: {label(play, firers)} to fire on {label(play, foes)}.{suggested}",
            examples=[*(f"{each.guns[0].name} {target_name(play, each.target)}" for each in usual[:1]), "auto"],
            read=lambda answer: self._read(answer, guns, attacking),
            default=lambda: None,
            passing="auto",
            claims=lambda verb, words: {"fire": words, "ram": f"ram {words}"}.get(verb),
            words=["auto", *(piece.unit for piece in (*firers, *foes))],
            marks=[marked(play, "victim", self.hex)],
            owner=play.side(firers[0]),
        )


def _setting(attacking: bool) -> Setting:
    return "overrunning" if attacking else "overrun"


def overrun(play: OgrePlay, side: str, hex: Hex, over_a_cliff: Sequence[Piece] = (), ask: Ask | None = None) -> None:
    with Fight(play, side, hex, "overruns", ask or play.ask) as reportable:
        _fight_it_out(play, _Overrun(play, side, hex, reportable.ask), {piece.name for piece in over_a_cliff})


def _fight_it_out(play: OgrePlay, fight: _Overrun, surprisers: set[str]) -> None:
    """The defenders fire first, unless infantry have come over a cliff and surprised them."""
    hex = fight.hex
    riders = [rider for piece in occupants(play, hex) for rider in riders_on(play, piece)]
    play.change_all(riders, carrier="", halted=True)
    play.change_all(fight.party(True), off_road=True)
    verdict = f"{subject(play, fight.party(True), 'overruns', 'overrun')} {label(play, fight.party(False))} in {hex}."
    rules = ("overruns", "cliff-overruns") if surprisers else ("overruns",)
    report_in(play, hex, verdict, *rules)

    def is_alert(piece: Piece) -> bool:
        return not surprisers or is_ogre(play, piece) or is_infantry(play, piece)

    fight.fire_round(False, is_alert)
    if surprisers:
        fight.fire_round(True, lambda piece: piece.name in surprisers)
        fight.fire_round(False, lambda piece: not is_alert(piece))
    while fight.party(True) and fight.party(False):
        if not any([fight.fire_round(True), fight.fire_round(False)]):
            play.say("Neither side can harm the other, and the overrun ends.")
            return
