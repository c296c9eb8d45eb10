"""Players, and syncing them through a folder that nobody takes care of."""

import os
import random
import shutil
import threading
from contextlib import closing

import pytest

from freecell.history import edits, queries, sync, syncing
from freecell.history.facts import sealed
from freecell.history.kinds import GAMES, TOTALS
from freecell.history.players import FIRST, Players
from freecell.history.records import Totals
from freecell.history.store import Store
from freecell.history.sync import Sync
from freecell.play.game import Result
from freecell.rules import legal_moves
from scripts.kill_writer import FAULTS
from tests.history.computers import Computer, by_sync
from tests.stats.support import all_records, begun, ended, opened, save_all


@pytest.fixture
def carried(tmp_path):
    (tmp_path / "carried").mkdir()
    return tmp_path / "carried"


def fact_files(folder):
    return sorted(folder.rglob("*.facts"))


def test_each_player_has_their_own_history(a):
    save_all(a.folder, ended("won"))
    assert "Zoë: 0 games" in a.run("players", "--add", " Zoë ")
    a.bring("log.csv", "deal,result\n1,won\n2,lost\n", "--player", "ZOË")
    assert a.players() == {"Player 1": 1, "Zoë": 2}
    assert (a.tally(), a.tally("--player", "zoë")) == ((1, 1), (1, 2))
    assert "log.csv" in a.export("--player", "Zoë") and "log.csv" not in a.export()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["stats", "--player", "Nobody"], "no player called “Nobody”. The players are: Player 1"),
        (["export", "--player", ""], "no player called"),
        (["--player", "stats"], "no player called"),
        (["players", "--add", "player  1"], "already"),
        (["players", "--add", " "], "1 to 24"),
        (["players", "--add", "x" * 25], "1 to 24"),
        (["sync"], "no folder has been chosen"),
        (["sync", "nowhere at all"], "is not there"),
        (["sync", "here", "--off"], "not allowed"),
    ],
)
def test_bad_usage_gets_one_line(a, words, cause):
    said = a.run(*words, status=2)
    assert cause in said and len(said.splitlines()) == 1


def test_a_name_is_only_text(a, b):
    for name in ("../../x", "=1+1", "CON", "a'; DROP TABLE games--"):
        a.run("players", "--add", name)
    by_sync(a, b)
    assert b.players() == a.players() and len(b.players()) == 5
    assert sorted(each.name for each in a.root.iterdir()) == ["a", "b", "carried"]


def test_first_players_are_one_and_others_meet_by_name(a, b):
    for computer, names in ((a, ["Bob", "Cy"]), (b, ["bob"])):
        save_all(computer.folder, ended("won"))
        for name in names:
            save_all(Players(computer.folder).add(name).folder, ended("lost"))
    by_sync(a, b)
    assert sorted(a.players().values()) == sorted(b.players().values()) == [1, 2, 2]


def test_a_name_that_two_computers_sent_at_once_still_means_the_player_from_here(a, b, tmp_path):
    for computer, rows in ((a, "1,won\n"), (b, "2,won\n3,lost\n")):
        computer.run("players", "--add", "Cy")
        computer.bring("log.csv", f"deal,result\n{rows}", "--player", "Cy")
        (folder := tmp_path / f"via {computer.folder.name}").mkdir()
        computer.run("sync", folder)
        shutil.copytree(folder, tmp_path / "both", dirs_exist_ok=True)
    for computer in (a, b, a):
        computer.run("sync", tmp_path / "both")
    assert a.players() == {"Player 1": 0, "Cy": 1, "Cy (2)": 2}
    assert b.players() == {"Player 1": 0, "Cy": 2, "Cy (2)": 1}


def test_the_owner_can_say_who_is_who(a, b, carried):
    save_all(a.folder, ended("won", 1))
    save_all(Players(a.folder).add("Bob").folder, ended("won", 2), ended("won", 3))
    a.run("sync", carried)
    save_all(b.folder, ended("lost", 4))
    joining = Sync(Players(b.folder), carried)
    (first, bob), heard = joining.look()
    assert (first.games, bob.name, bob.games, len(heard)) == (1, "Bob", 2, 1)
    joining.join({FIRST: bob})
    by_sync(a, b)
    assert a.players() == b.players() == {"Player 1": 1, "Bob": 3}
    assert (a.tally(), b.tally()) == ((1, 1), (2, 3))


def test_two_first_players_can_stay_two(a, b, carried):
    save_all(a.folder, ended("won", 1))
    a.run("sync", carried)
    save_all(b.folder, ended("lost", 2), ended("lost", 3))
    Sync(Players(b.folder), carried).join({FIRST: None})
    by_sync(a, b)
    assert (list(a.players().values()), list(b.players().values())) == ([1, 2], [2, 1])


def test_renaming_and_deleting_travel_and_lose_nothing(a, b):
    players = Players(a.folder)
    save_all(players.add("Bob").folder, ended("won"))
    by_sync(a, b)
    players.rename(players.named("Bob"), "Robert")
    players.delete(players.named("Robert"))
    save_all(Players(b.folder).named("Bob").folder, ended("won"))
    by_sync(a, b)
    assert a.players() == b.players() == {"Player 1": 0}
    Players(b.folder).bring_back(*Players(b.folder).lately_deleted())
    by_sync(b, a)
    assert a.players() == b.players() == {"Player 1": 0, "Robert": 2}


def test_games_move_to_another_player_and_back_with_their_notes(a, b):
    save_all(a.folder, ended("won", 1), game := ended("lost", 2))
    with opened(a.folder) as own, opened(Players(a.folder).add("Bob").folder) as other:
        edits.annotate(own, game.id, "note", "his")
        before = own.get(GAMES, game.id)
        edits.move_games(own, other, [game.id])
        by_sync(a, b)
        assert (b.tally(), b.tally("--player", "Bob")) == ((1, 1), (0, 1))
        edits.move_games(other, own, [game.id])
    by_sync(a, b)
    assert (all_records(b.folder)[1], b.tally("--player", "Bob")) == (before, (0, 0))


def test_the_folder_is_remembered_until_it_is_turned_off(a, b, carried):
    assert "No other computer" in a.run("sync", carried)
    save_all(b.folder, ended("won"))
    b.run("sync", carried / sync.FOLDER_NAME)
    said = a.run("sync")
    assert "1 game added" in said and "(just now)" in said
    before = {path: path.stat().st_mtime_ns for path in carried.rglob("*")}
    a.run("sync")
    assert {path: path.stat().st_mtime_ns for path in carried.rglob("*")} == before
    a.run("sync", "--off")
    a.run("sync", status=2)


def test_an_unplugged_folder_is_not_made_again_and_nothing_is_lost(a, b, carried):
    a.run("sync", carried)
    away = carried.rename(carried.with_name("away"))
    save_all(a.folder, ended("won"))
    assert "is not there" in a.run("sync", status=2) and not carried.exists()
    away.rename(carried)
    by_sync(a, b)
    assert b.tally() == (1, 1)


def test_a_folder_that_hangs_is_given_up_and_locks_nothing(a, carried, monkeypatch):
    answer = threading.Event()
    monkeypatch.setattr(sync, "_files_in", lambda folder: answer.wait() and {})
    monkeypatch.setattr(syncing, "PATIENCE", 0.3)
    assert "does not answer" in a.run("sync", carried, status=2)
    with opened(a.folder) as store:
        store.save(ended("won"))
        assert not list(a.folder.glob("journal/waiting-*"))
    answer.set()
    for thread in threading.enumerate():
        if thread.name == "sync":
            thread.join()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_harmed_file_is_sent_again(a, b, carried, fault):
    save_all(a.folder, *(ended("won", n) for n in range(1, 6)))
    a.run("sync", carried)
    FAULTS[fault](*fact_files(carried), random.Random(3))
    assert ("not arrived whole" in b.run("sync", carried)) == (fault != "deleted")
    by_sync(a, b)
    assert b.tally() == (5, 5)
    assert "not arrived" not in b.run("sync")


def test_a_file_that_is_only_online_is_waited_for(a, b, carried):
    save_all(a.folder, ended("won"))
    a.run("sync", carried)
    (path,) = fact_files(carried)
    stub = path.rename(path.with_name(f".{path.name}.icloud"))
    if hasattr(os, "mkfifo"):
        os.mkfifo(path.with_name("never-answers.facts"))
    a.run("sync")
    assert "1 file has not arrived" in b.run("sync", carried) and not path.exists()
    assert len([each for each in path.parent.iterdir() if each.is_file()]) == 1
    stub.rename(path)
    assert "1 game added" in b.run("sync")


def test_a_newer_version_s_facts_are_left_alone_and_named(a, b, carried):
    save_all(a.folder, ended("won"))
    a.run("sync", carried)
    newer = fact_files(carried)[0].with_name("later.facts")
    newer.write_bytes(
        data := sealed([4, "games", "x", 0.0, "", {}]) + b"\n" + sealed([4, "end", 1])
    )
    assert "newer FreeCell" in b.run("sync", carried)
    assert (b.tally(), newer.read_bytes()) == ((1, 1), data)


def test_a_copied_data_folder_is_another_computer(a, b, carried):
    save_all(a.folder, ended("won", 1))
    a.run("sync", carried)
    shutil.copytree(a.folder, b.folder)
    save_all(a.folder, ended("won", 2))
    save_all(b.folder, ended("lost", 3))
    for each in (a, b, a):
        said = each.run("sync")
    assert a.tally() == b.tally() == (2, 3) and "Last heard from" in said


def test_many_evenings_leave_few_files(a, b, carried):
    for number in range(1, 46):
        save_all(a.folder, ended("won", number))
        Sync(Players(a.folder), carried).run()
    assert len(fact_files(carried)) <= 21
    b.run("sync", carried)
    assert b.tally() == (45, 45)


class Household:
    """Three computers. Each has its own copy of the folder, which a careless tool fills."""

    def __init__(self, root, seed):
        self.chance = random.Random(seed)
        self.computers = [Computer(root, name) for name in "abc"]
        self.folders = {each: root / f"{each.folder.name} carried" for each in self.computers}
        for folder in self.folders.values():
            folder.mkdir()
        self.results, self.removed, self.sheets = {}, set(), set()

    def play(self, store, computer):
        game = store.resume() or begun(self.chance.randint(1, 30), turns=self.chance.randint(1, 4))
        for move in list(legal_moves(game.position, game.rules))[:1]:
            game.play(move)
        if self.chance.random() < 0.6:
            game.abandon()
            game.result = self.chance.choice([Result.WON, Result.LOST])
            game.ended_at += self.chance.choice([0, 0, 0, -1e7, 3e7])
            self.results.setdefault(game.id, set()).add(game.result)
        store.save(game)

    def edit(self, store, computer):
        for record in self.chance.sample(games := store.rows(GAMES), min(1, len(games))):
            match self.chance.randrange(4):
                case 0:
                    edits.annotate(store, record.id, "note", f"note {self.chance.random()}")
                case 1:
                    edits.annotate(store, record.id, "starred", not record.starred)
                case 2:
                    store.rate(record.id, cells_needed=2, par=self.chance.randint(30, 50))
                case _:
                    edits.remove_game(store, record)
                    self.removed.add(record.id)

    def type_totals(self, store, computer):
        old = self.chance.choice([*store.rows(TOTALS), Totals("Old", 0, 0)])
        edits.set_totals(store, old._replace(played=self.chance.randint(9, 99), won=9))

    def reset_and_undo(self, store, computer):
        edits.put_back(store, edits.reset(store).cause)

    def bring_sheet(self, store, computer):
        days = self.chance.sample(range(1, 9), 3)
        self.sheets.update(days)
        rows = "".join(f"2024-03-0{day},{100 + day},won\n" for day in days)
        computer.bring(f"{days}.csv", f"date,deal,result\n{rows}")

    def bring_export(self, store, computer):
        before = queries.revision(store)
        computer.bring("export.csv", self.chance.choice(self.computers).export())
        if queries.revision(store) != before and self.chance.random() < 0.3:
            edits.remove_import(store, max(each.id for each in edits.imports(store)))

    def sync(self, store, computer):
        Sync(Players(computer.folder), self.folders[computer]).run()

    def carry(self, store=None, computer=None, care=0.5):
        for source in self.folders.values():
            for target in (each for each in self.folders.values() if each != source):
                for path in filter(os.path.isfile, sorted(source.rglob("*"))):
                    copy = target / path.relative_to(source)
                    is_ahead = not copy.exists() or copy.stat().st_size < path.stat().st_size
                    if is_ahead and self.chance.random() < care:
                        copy.parent.mkdir(parents=True, exist_ok=True)
                        shutil.copyfile(path, copy)

    def spoil(self, store, computer):
        found = fact_files(self.folders[computer])
        for path in self.chance.sample(found, min(2, len(found))):
            shutil.copyfile(
                path, path.with_stem(f"{path.stem[:29]} (conflicted copy {self.chance.random()})")
            )
            FAULTS[self.chance.choice([*FAULTS])](path, self.chance)

    def live(self, steps):
        acts = [self.play] * 6 + [self.sync] * 5 + [self.carry, self.edit] * 3 + [self.spoil] * 2
        acts += [self.type_totals, self.bring_sheet, self.bring_export, self.reset_and_undo]
        for _ in range(steps):
            computer = self.chance.choice(self.computers)
            with closing(Store(computer.folder)) as store:
                self.chance.choice(acts)(store, computer)
        for _ in range(3):
            for computer in self.computers:
                self.sync(None, computer)
            self.carry(care=1)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FREECELL_SYNC_SEEDS", "4"))))
def test_three_computers_and_a_careless_folder_end_with_the_same_history(tmp_path, seed):
    home = Household(tmp_path, seed)
    home.live(90)
    first, *others = home.computers
    for other in others:
        assert (other.stats(), other.export()) == (first.stats(), first.export())
    games = {record.id: record for record in all_records(first.folder)}
    for game_id, results in home.results.items():
        if game_id not in home.removed:
            assert games[game_id].result == (Result.WON if Result.WON in results else Result.LOST)
    assert all(
        record.id in home.results or record.deal - 100 in home.sheets for record in games.values()
    )
    assert len({e.deal for e in games.values() if e.source}) == sum(
        bool(e.source) for e in games.values()
    )
