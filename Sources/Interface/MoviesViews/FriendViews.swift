import MovieSwiftCore
import MoviesCompare
import Platform
import TerminalKit

package func friendsTable(_ friends: [FriendSummary]) -> Table {
  let columns: [Table.Column] = [
    .init("Friend", shrinksTo: 16), .init("Seen", right: true), .init("Rated", right: true),
    .init("Wanted", right: true), .init("Not matched", right: true, priority: 1), .init("Renewed", priority: 2),
  ]
  let rows = friends.map { friend -> [Line] in
    [
      Line(friend.name, .bold), Line(friend.seen.grouped), Line(friend.rated.grouped), Line(friend.wanted.grouped),
      Line(friend.unmatched == 0 ? "" : friend.unmatched.grouped), Line(friend.renewed.description, .dim),
    ]
  }
  return Table(columns, rows: rows)
}
