import Foundation
import Testing

@testable import TestSupport

/// The built program in a real terminal.
struct TmuxTests {
  let box = Sandbox()

  @Test func `search, add, rate, undo, resize, another shell and a lost network`() async throws {
    box.tmdb.intercept { $0.path.contains("similar") || $0.query["query"] == "jaws" ? .hangUp : nil }
    let output = await box.drive(
      """
      keys movies Enter; see 'Welcome to movies'
      keys /heat; see '· Heat'
      keys Enter w; see 'Added Heat (1995)'
      keys r 4.5 Enter; see 'Rated Heat (1995) 4.5 stars'
      keys u; see 'Undid: Rated'
      keys Escape; see 'Pick for tonight'; keys :wishlist Enter; see 'Wishlist  0 of 1 seen'; keys '>'; see '1995 · 2h 50m'
      t resize-window -x 50 -y 15; gone '1995 · 2h 50m'; see 'q quit'
      movies list add wishlist 千と千尋の神隠し; see 'Spirited Away'
      keys m; see 'R try again'
      keys /jaws; see 'Offline: searched'; see '· Jaws'
      keys Enter w q; see 'ready>'
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(try box.state().wishlist.movies.map(\.tmdbID) == [949, 129, 578] && box.state().seen.entries.isEmpty)
  }

  @Test(arguments: [
    "keys q", "keys C-c", "keys C-z; see Stopped; keys fg Enter; see Welcome; keys C-z", "kill -TERM $(cat pid)",
    "kill -SEGV $(cat pid)",
  ])
  func `the terminal is restored however the program ends`(ending: String) async {
    let output = await box.drive(
      """
      keys 'stty -g > before; sh -c "echo \\$\\$ > pid; exec movies"' Enter; see Welcome
      \(ending); gone Welcome
      keys 'stty -g > after; kill -9 %1; echo done$((1+1))' Enter; see done2
      cmp before after && t display -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{wrap_flag}'
      """)
    #expect(output.out == "0 1 0 1\n")
  }

  @Test func `an X10 click moves the cursor, and neither it nor a reply marks a film`() async throws {
    await box.ok("list", "add", "wishlist", "Alien", "Heat")
    let before = try box.state()
    let output = await box.drive(
      """
      t resize-window -x 160 -y 28; keys movies Enter; see Home; keys :wishlist Enter; see '1/2'
      keys -l $'\\e]11;rgb:dddd/0/0\\a\\eP>|wsx\\e\\\\\\ew\\e[3;3~\\e[M s$'; see '2/2'
      keys q; see 'ready>'
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(try box.state() == before)
  }
}
