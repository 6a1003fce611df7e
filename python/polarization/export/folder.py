"""Replace an export folder in one step, and keep whatever the user has put in it.

The work is done in a hidden folder beside it, whose parts say what a kill has left:

- `draft/` is the export being written. Nothing in it is the user's, so it may be deleted whole.
- `swap/` is the finished draft until it trades places with the live folder, and the old export
  after. It is emptied entry by entry: what we wrote is deleted, and the rest is moved back.
- `aside/` holds the old export for an instant, on systems that cannot trade two folders at once.

The new export has a stand-in for each of the user's entries: a symbolic link to where the trade
puts it. So their paths work at every moment, even if a kill comes before they are moved back.

A mounted volume cannot trade places, and nor may a folder whose owner or group we could not give to
the draft. The hidden folder is then inside it, the finished draft is called `ready/`, and its files
move in one by one. What a kill leaves in `ready/` is moved in by the next build.
"""

import ctypes
import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from operator import attrgetter
from pathlib import Path

from polarization.common.errors import InputError
from polarization.common.paths import DATABASE
from polarization.export.written import RECORD, WAL, recorded, write_record, written_files
from polarization.notices import warn

_INSIDE = ".polarization-export"
_ACCESS = attrgetter("st_uid", "st_gid", "st_mode")


def _work(live: Path) -> Path:
    return live.with_name(f".polarization-export-{live.name}")


def mend(folder: Path) -> None:
    """Clear up after a kill. Call it only while holding the warehouse's lock."""
    live = folder.resolve()
    _tidy(live)
    # Version 0.1.0 moved the export here while it swapped. But so might a user, so we only copy.
    old = folder.with_name(f"{folder.name}.old")
    if not live.exists() and (old / DATABASE).is_file():
        shutil.copytree(old, _work(live) / "draft", symlinks=True).rename(live)
        _tidy(live)
        warn(f"{folder} was missing, so the export in {old.name} has been copied there.")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Give an empty folder to write in, whose files become the export if the block succeeds."""
    mend(folder)
    # If the folder is a link, the export goes where it points and the link stays.
    live = folder.resolve()
    try:
        draft = _new_draft(live)
        yield draft
        write_record(draft, [path.name for path in draft.iterdir()], draft / RECORD)
        if not live.exists():
            draft.rename(live)
            return
        ours = written_files(live)
        _keep_access(draft, live, ours)
        if not (live / RECORD).exists():
            write_record(live, ours, draft.with_name(RECORD))
            draft.with_name(RECORD).rename(live / RECORD)
        if draft.is_relative_to(live):
            draft.rename(draft.with_name("ready"))
        else:
            _trade(draft, live, ours)
    finally:
        _tidy(live)


def _new_draft(live: Path) -> Path:
    """Beside the live folder if it could take that folder's place, and else inside it."""
    inside, beside = live / _INSIDE / "draft", _work(live) / "draft"
    if not live.exists():
        beside.mkdir(parents=True)
        return beside
    inside.mkdir(parents=True)
    # Only a trial tells: a folder mounted from the same disk looks like any other.
    with suppress(OSError):
        if sys.platform != "win32":
            os.chown(inside, *_ACCESS(live.stat())[:2])
        shutil.copystat(live, inside)
        if _ACCESS(inside.stat()) == _ACCESS(live.stat()):
            beside.parent.mkdir(exist_ok=True)
            inside.rename(beside)
            _tidy_inside(live)
            return beside
    return inside


def _keep_access(draft: Path, live: Path, ours: set[str]) -> None:
    """Each file gets the group and mode of the one before it, and a new one the database's."""
    for path in draft.iterdir():
        if (name := path.name if path.name in ours else DATABASE) in ours:
            earlier = (live / name).stat()
            # Some disks have no groups or modes, and we may not belong to the group.
            with suppress(OSError):
                path.chmod(stat.S_IMODE(earlier.st_mode))
                if sys.platform != "win32":
                    os.chown(path, -1, earlier.st_gid)


def _trade(draft: Path, live: Path, ours: set[str]) -> None:
    theirs = [path for path in live.iterdir() if path.name not in {*ours, RECORD}]
    for path in theirs:
        # Such a folder cannot be moved, and we would find that out halfway.
        if path.is_dir() and not path.is_symlink() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only. Make it writable, or move it elsewhere.")

    for path, place in _places(theirs, draft).items():
        # Where the system has no links, the entry is simply absent until it is moved back.
        with suppress(OSError):
            place.symlink_to(_in_swap(live) / path.name, target_is_directory=path.is_dir())
    swap = draft.rename(draft.with_name("swap"))
    if _exchange(swap, live):
        return
    try:
        live.rename(draft.with_name("aside"))
    except OSError as error:
        # A folder that came with a container's image cannot move, though files can move into it.
        if error.errno != errno.EXDEV:
            raise
        for stand_in in filter(Path.is_symlink, list(swap.iterdir())):
            stand_in.unlink()
        (live / _INSIDE).mkdir()
        swap.rename(live / _INSIDE / "ready")
    else:
        swap.rename(live)


def _tidy(live: Path) -> None:
    """Finish or undo whatever step was last begun. A kill in here leaves one of the same states."""
    _tidy_inside(live)
    work = _work(live)
    if not work.exists():
        return
    _drop_draft(work)
    if (work / "aside").exists() and not live.exists():
        (work / "aside").rename(live)
    if (work / "swap").exists():
        _empty(work / "swap", live)
    if (work / "aside").exists():
        _empty((work / "aside").rename(work / "swap"), live)
    # A file manager may have left something of its own here.
    with suppress(OSError):
        work.rmdir()


def _tidy_inside(live: Path) -> None:
    if not (work := live / _INSIDE).exists():
        return
    _drop_draft(work)
    if (work / "ready" / RECORD).exists():
        _move_in(work / "ready", live)
    for folder in (work / "ready", work):
        with suppress(OSError):
            folder.rmdir()


def _drop_draft(work: Path) -> None:
    if (work / "draft").exists():
        shutil.rmtree(work / "draft")
    (work / RECORD).unlink(missing_ok=True)


def _move_in(ready: Path, live: Path) -> None:
    """The record goes last: until then the old one says which files may be replaced."""
    ours, new = written_files(live), {path.name for path in ready.iterdir()} - {RECORD}
    # Sorted, a database is set aside before its log, without which it would look unedited.
    in_the_way = [path for path in sorted(live.iterdir()) if path.name in {*new, WAL} - ours]
    for path, place in _places(in_the_way, live).items():
        path.rename(place)
        _warn_of_renaming(path, place)
    for name in ours - recorded(ready).keys():
        (live / name).unlink()
    for name in (*new, RECORD):
        (ready / name).replace(live / name)
        # A file that was taken over is the live one under another name, and so has not moved.
        (ready / name).unlink(missing_ok=True)


def _warn_of_renaming(path: Path, place: Path) -> None:
    warn(
        f"{path} is yours, or may have been edited, and the export needs its name. "
        f"It is now {place.name}."
    )


def _empty(swap: Path, live: Path) -> None:
    # Path.glob finds nothing in a folder that the user has deleted, where iterdir would raise.
    stand_ins = {link.readlink().name: link for link in live.glob("*") if _is_stand_in(link, live)}
    ours = written_files(swap) - stand_ins.keys()
    theirs = []
    for path in sorted(swap.iterdir()):
        if path.name in ours or _is_stand_in(path, live):
            path.unlink()
        elif path.name != RECORD:
            theirs.append(path)

    unplaced = _places([path for path in theirs if path.name not in stand_ins], live)
    for path in theirs:
        place = unplaced.get(path) or stand_ins[path.name]
        live.mkdir(exist_ok=True)
        _move(path, place)
        if place.name != path.name:
            _warn_of_renaming(live / path.name, place)
    (swap / RECORD).unlink(missing_ok=True)
    swap.rmdir()


def _places(entries: list[Path], folder: Path) -> dict[Path, Path]:
    """Where each entry goes in a folder: under its own name, or with a prefix if that is taken."""
    names = {path.name for path in entries}
    # Left beside the new database, the old one's log would be applied to it.
    clashing = {name for name in names if name == WAL or os.path.lexists(folder / name)}
    prefix = next(
        f"kept-{number}_"
        for number in count(1)
        if not any(
            f"kept-{number}_{name}" in names or os.path.lexists(folder / f"kept-{number}_{name}")
            for name in clashing
        )
    )
    return {
        path: folder / (prefix + path.name if path.name in clashing else path.name)
        for path in entries
    }


def _in_swap(live: Path) -> Path:
    return Path("..", _work(live).name, "swap")


def _is_stand_in(path: Path, live: Path) -> bool:
    return path.is_symlink() and path.readlink().parent == _in_swap(live)


def _move(path: Path, place: Path) -> None:
    """Move an entry to a free place, or over its stand-in."""
    if place.is_symlink() and _exchange(path, place):
        path.unlink()
        return
    if place.is_symlink():
        place.unlink()
    path.rename(place)


def _exchange(first: Path, second: Path) -> bool:
    """Trade two paths in one step. False if this system or this disk cannot."""
    paths = os.fsencode(first), os.fsencode(second)
    here, trade = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    with suppress(AttributeError):
        if sys.platform == "linux":
            return ctypes.CDLL(None).renameat2(here, paths[0], here, paths[1], trade) == 0
        if sys.platform == "darwin":
            return ctypes.CDLL(None).renamex_np(*paths, trade) == 0
    return False
