"""What the words above a column say about it, in the languages that players keep sheets in."""

import re

from freecell.exchange.cells import find_result, is_result_word, plain_word
from freecell.exchange.choices import Role, TimeUnit
from freecell.play.game import Result

_DEAL = "deal dealnumber dealno dealnr dealnum dealid"
_SURE_DEAL = f"{_DEAL} seed donne reparto mano distribuição smazzata rozdanie расклад сдача giv"
_COUNTER = "number no nr num n nummer numéro numer номер id 番号 编号"
_TIME = "time zeit temps tiempo tempo tijd czas время tid 時間 时间 タイム"
# The likelier names come first.
_NAMES = {
    Role.DATE: "date dateplayed playedon played day when datetime timestamp datum fecha data "
    "tag jour día dia giorno dag dzień дата день 日付 日期 spieldatum gespieltam gamedate",
    Role.VARIANT: "variant variation gamevariant gametype gamename ruleset variante spielvariante "
    "spielart wariant odmiana вариант разновидность 変種 变体",
    Role.DEAL: f"{_DEAL} gamenumber gameno gamenr seed gamenum gameid {_SURE_DEAL} msdeal "
    "game spiel partie partida partita jogo juego gioco jeu spel gra partia игра партия hand "
    f"ゲーム 牌局 游戏 局 {_COUNTER}",
    Role.RESULT: "result results outcome wonlost winloss winlose wl status won win "
    "ergebnis resultat resultado risultato esito resultaat uitslag wynik rezultat результат итог "
    "結果 结果 勝敗 gewonnen gagné gagnée ganado ganada vinto vinta wygrana победа solved "
    "gelöst victory sieg victoire victoria vitória ausgang",
    Role.DURATION: "seconds secs duration durations times timeseconds durationseconds timetaken "
    "elapsed elapsedtime timeelapsed timespent timeplayed playtime playingtime gametime solvetime "
    "totaltime timeused timetosolve timetowin timetocomplete completiontime howlong minutesplayed "
    "length minutes mins min milliseconds ms sec hours dauer spieldauer spielzeit sekunden minuten "
    "durée secondes tempsdejeu duración segundos minutos duração durata secondi minuti duur "
    f"speeltijd seconden czasgry sekundy minuty длительность секунды минуты 用时 {_TIME}",
    Role.MOVES: "moves movecount züge zuege coups mouvements movimientos jugadas movimentos "
    "jogadas mosse zetten ruchy ходы ходов drag 手数 步数",
    Role.CELLS: "cells freecells zellen freiezellen cellules celluleslibres celdas celdaslibres "
    "células celle cellen komórki ячейки",
    Role.TIME_OF_DAY: "timeofday clock endtime finishtime starttime uhrzeit heure hora ora "
    "tijdstip godzina 時刻",
}
_UNITS = {
    TimeUnit.MILLISECONDS: "ms msec msecs millis millisecond milliseconds millisekunden "
    "millisecondes milisegundos мс",
    TimeUnit.SECONDS: "s sec secs second seconds sek sekunden secondes seg segundos secondi "
    "seconden sekundy с сек секунды секундах 秒",
    TimeUnit.MINUTES: "m mn min mins minute minutes minuten minutos minuti minuty minuter "
    "мин минуты минутах 分 分钟",
    TimeUnit.HOURS: "h hr hrs hour hours std stunden heures horas ore uur uren godz ч часы",
    TimeUnit.DAYS: "d days tage jours",
}
_FILLERS = "in en em w в of the de du la del della da do di van approx about ca"
_CLOCK_FORM = re.compile(r"\[?\b(?:h+|m+|min)\]?(?:[:.,](?:m+|s+|min|se[ck])\b)+(?:\.0+)?", re.I)
_USAGES = "used needed left max benutzt gebraucht utilisees usadas usate gebruikt"
_MEASURES = "score points punkte puntos par rating rank undos hints streak attempts tries"


def _words(text: str) -> list[str]:
    """`Game #`, `gameNo` and `N° de partie` in pieces."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"#|№|\b[Nn]\.?[°º]", " number ", text))
    return [plain_word(word) for word in re.findall(r"[^\W_]+", spaced[:200])]


_RANKS = {
    role: {word: at for at, word in reversed([*enumerate(map(plain_word, names.split()))])}
    for role, names in _NAMES.items()
}
_UNIT_OF = {plain_word(word): unit for unit, words in _UNITS.items() for word in words.split()}
_COUNTERS, _SURE_DEALS, _TIMES = (set(_words(each)) for each in (_COUNTER, _SURE_DEAL, _TIME))
_GAMES = {*_RANKS[Role.DEAL], *_words("игры партии расклада gry partii rozdania")} - _COUNTERS


def _keys(heading: str) -> list[str]:
    """A bracket may explain a name, as in "Date (UTC)", or complete it, as in "Time (s)"."""
    bare = _words(re.sub(r"[(\[].*", "", heading))
    core = [word for word in bare if word not in _FILLERS.split() and word not in _UNIT_OF]
    return ["".join(words) for words in (_words(heading), bare, core)]


def likelihoods(heading: str) -> dict[Role, float]:
    """The roles that a heading can name. Lower is likelier."""
    keys = _keys(heading)
    found = {
        role: float(min(ranks[key] for key in keys if key in ranks))
        for role, ranks in _RANKS.items()
        if not ranks.keys().isdisjoint(keys)
    }
    # "Spielnummer" and "Número de partida" say more than "Spiel" does, and "Nr." less.
    cores = {
        cut(keys[-1], word) for word in _COUNTERS for cut in (str.removeprefix, str.removesuffix)
    }
    if not _GAMES.isdisjoint(cores):
        found.setdefault(Role.DEAL, _RANKS[Role.DEAL]["game"] - 0.5)
    return found


def unit_in(heading: str) -> TimeUnit | None:
    """
    >>> [str(unit_in(each)) for each in ("Dauer in Min.", "time_ms", "Time (h:mm)", "Time (m:ss)")]
    ['minutes', 'milliseconds', 'hours', 'None']
    """
    if clock := re.search(r"\b(?:h+|m+|min):(?:m+|s+|se[ck])\b(:s+)?", heading.lower()):
        return TimeUnit.HOURS if clock[0][0] == "h" and not clock[1] else None
    words = _words(heading.replace("MS", "ms"))
    joined = re.fullmatch(r"(?:time|duration|elapsed)(\w+)", "".join(words))
    found = (_UNIT_OF.get(word) for word in [*reversed(words), joined[1] if joined else ""])
    return next(filter(None, found), None)


def has_unknown_unit(heading: str) -> bool:
    """Whether a heading of durations says more than a name, or a name and one plain unit.

    >>> [has_unknown_unit(each) for each in ("Time (1/10 s)", "Tenths of seconds", "Time (in s)")]
    [True, True, False]
    >>> [has_unknown_unit(each) for each in ("Minutes played", "Duration (approx. minutes)")]
    [False, False]
    """
    name, *bracket = re.split(r"[(\[]", _CLOCK_FORM.sub("", heading), maxsplit=1)
    # A name that we do not know, as in another language, may stand before a bracket.
    words = _words(bracket[0] if bracket and not unit_in(name) else " ".join([name, *bracket]))
    if re.search(r"\d", heading) or len({_UNIT_OF[e] for e in words if e in _UNIT_OF}) > 1:
        return True
    rest = "".join(word for word in words if word not in _UNIT_OF and word not in _FILLERS.split())
    if not rest or not _RANKS[Role.DURATION].keys().isdisjoint([rest, "".join(words)]):
        return False
    return bool(bracket) or any(word in _UNIT_OF or word in _TIMES for word in words)


def is_unit(heading: str, unit: TimeUnit) -> bool:
    return _UNIT_OF.get(plain_word(heading)) is unit


def is_counter(heading: str) -> bool:
    return _keys(heading)[-1] in _COUNTERS


def is_surely_deal(heading: str) -> bool:
    return not _SURE_DEALS.isdisjoint([*_keys(heading), *_words(heading)])


def is_bare_time(heading: str) -> bool:
    """Such a word can mean how long a game took, or when it was played."""
    return _keys(heading)[0] in _TIMES


def is_usage(heading: str) -> bool:
    """How many cells a player used says nothing of how many the game had."""
    return not set(_USAGES.split()).isdisjoint(_words(heading))


def has_point_for_colon(heading: str) -> bool:
    """As in "Time (min.sec)"."""
    return re.search(r"\b(?:mm?|min)[.,](?:ss?|se[ck])\b", heading.lower()) is not None


def turns_signs_round(heading: str) -> bool:
    """Whether yes or 1 may be a loss, as under "Lost?" or "Result (0 = won)"."""
    if keys := re.findall(r"(\w+) ?[=:] ?(\w+)", heading):
        return any(find_result(a) != find_result(b) for a, b in keys if find_result(a))
    return {find_result(word) for word in _words(heading) if is_result_word(word)} == {Result.LOST}


def is_measure(heading: str) -> bool:
    return _keys(heading)[-1] in _MEASURES.split()
