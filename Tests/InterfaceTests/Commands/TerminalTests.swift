import Foundation
import Platform
import Testing

@testable import TestSupport

/// What the commands do only on a real terminal.
struct TerminalTests {
  let box = Sandbox()

  @Test func `a pasted token is stored and never shown`() async throws {
    box.environment["MOVIES_TMDB_TOKEN"] = nil
    let output = await box.drive(
      """
      keys 'movies auth login' Enter; see 'stays hidden'
      keys \(FakeTMDB.token) Enter; see 'now stored'
      keys 'stty -a | grep -o " .\\?echo "; echo done$((1+1))' Enter; see done2; t capture-pane -p
      """)
    #expect(output.code == 0 && !output.out.contains(FakeTMDB.token) && !output.out.contains("-echo"), "\(output.out)")
    #expect(try box.read(".config/movies/token") == FakeTMDB.token + "\n")
  }

  @Test func `only what is taller than the terminal is paged, and a missing pager loses nothing`() async throws {
    let output = await box.drive(
      """
      keys 'PAGER="tee short" movies list; PAGER="tee long" movies help all; echo done$((1+1))' Enter; see done2
      keys 'clear; PAGER=no-such-pager movies help all; echo done$((1+2))' Enter; see done3; see 'not endorsed'
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(try box.read("long").contains("list add") && !Files.exists(box.home + "/short"))
  }

  @Test(arguments: [["import", "seen.csv", "--yes"], ["refresh"]])
  func `long work shows its progress, and after Ctrl-C goes on where it stopped`(command: [String]) async throws {
    let ids = FakeFilm.shelf.map { String($0.id) }
    let file = box.write("seen.csv", (["tmdbID"] + ids).joined(separator: "\n"))
    if command == ["refresh"] { await box.ok("import", file, "--offline") }
    let before = try box.state()
    box.tmdb.intercept { $0.path.hasSuffix("/949") ? .stall : nil }
    let output = await box.drive(
      """
      keys 'MOVIES_TMDB_RATE=20 movies \(command.joined(separator: " "))' Enter; see 's left'
      cached() { movies cache | grep -qE '^pages\t([5-9]|[1-9][0-9])'; }; await cached
      keys C-c; keys 'echo done$((1+1))' Enter; see done2
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(try box.state().seen == before.seen)

    let asked = box.tmdb.apiRequests.count
    box.tmdb.intercept { _ in nil }
    await box.shell("movies " + command.joined(separator: " "))
    #expect((1...ids.count - 4).contains(box.tmdb.apiRequests.count - asked))
    #expect(await box.ok("list", "show", "seen", "--json").objects.count { $0["imdb_id"] is String } == ids.count)
  }

  @Test func `in the deck only a plain key is a verdict, and no pasted text`() async throws {
    let output = await box.drive(
      """
      keys 'movies discover; echo done$((1+1))' Enter; see '1 of '
      raw() { stty -a < "$(t display -p '#{pane_tty}')" | grep -q -- -icanon; }; await raw
      keys w; see '2 of '; await raw
      keys -l $'\\ew\\es\\e[M sw\\e]2;sw\\a\\e[119;3u\\e[200~sw\\e[201~'
      keys -l 'so we saw'
      # A key that comes right after a burst is dropped with it, so q is pressed until it counts.
      quit() { shows done2 || { keys q; false; }; }; await quit
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(try box.state().wishlist.movies.count == 1)
    #expect(try box.state().seen.movies == [])
  }
}
