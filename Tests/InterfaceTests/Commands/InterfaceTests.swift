import CommandKit
import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesCLI
@testable import TestSupport

/// Pins what scripts are written against. The fixtures may gain lines, fields and last columns, but never lose any.
struct InterfaceTests {
  @Test func `commands and flags stay`() throws {
    let program = MoviesProgram.program
    let lines =
      program.options.map(\.usage)
      + program.commands.flatMap { command -> [String] in
        let olderNames =
          [command.olderName.map { command.usage.replacing(command.name, with: $0) }]
          + command.options.map { option in
            option.olderName.map { "\(command.name) \(option.usage.replacing(option.name, with: $0))" }
          }
        return [command.usage] + olderNames.compactMap { $0 }
          + command.options.flatMap { option -> [String] in
            guard case .oneOf(let values) = option.completion else { return ["\(command.name) \(option.usage)"] }
            return values.map { "\(command.name) --\(option.name) \($0)" }
          }
      }
    try expectGolden(lines.sorted().joined(separator: "\n") + "\n", "interface/commands.txt")
  }

  @Test func `the manual's reference is what the commands declare`() throws {
    try expectGolden(MoviesProgram.markdown, "../../docs/commands.md")
  }

  /// Each line runs in a pipe and, in a second home, with --json. Words are parted by commas.
  static let script = """
    search,alien,--limit,2
    search,kubrick,--people
    search,monster,--keywords
    search,--recent
    list,create,Space,--description,Cold
    list,edit,Space,--description,Colder
    list,add,Space,Alien,Aliens
    list,add,Space,Alien
    list,add,Space,Home Movie (2011),--local
    list,move,Space,Aliens,1
    list,cover,Space,Alien
    list,add,Space,Aliens,--at,1
    list,arrange,Space
    list,remove,Space,Aliens
    list,rename,Space,Void
    note,Alien,First,--list,Void
    list,show,Void
    list
    watch,Alien,--on,2024-03-01,--rating,4.5,--note,Tense,--tag,cinema,--like
    watch,Heat,--on,2019-05
    diary,edit,2,--rating,4
    diary
    diary,--sort,rating
    diary,show,1
    diary,edit,last,--add-tag,imax
    tag
    tag,rename,imax,70mm
    tag,remove,70mm
    diary,remove,2
    rate,Heat,5
    note,Alien,Lend it
    note,Alien
    edit,local:1,--year,2012
    forget,Heat
    undo
    redo
    history,--limit,1
    show,Alien
    show,Alien,--cast
    show,Alien,--reviews
    show,Alien,--videos
    show,Alien,--images
    show,Alien,--where
    browse,popular,--limit,1
    browse,genres
    browse,people
    similar,Alien,--limit,1
    series,Alien
    discover,--year,1957
    discover,--year,1957,--save,Old
    discover,filters
    discover,filters,remove,Old
    person,kubrick
    person,kubrick,--role,director,--unseen
    follow,kubrick
    follow
    unfollow,kubrick
    export,--format,json,--output,~/films.json
    export,--format,csv,--output,~/films.csv
    export,--format,letterboxd,--output,~/out
    import,~/films.csv
    match
    match,local:1,--to,tmdb:9270
    backup,~/backup.json
    restore,~/backup.json
    list,create,Short,--query,runtime:..120
    find,alien,--sort,rating
    find,yeer:1979
    list,add,wishlist,Aliens
    pick
    pick,on:mubi
    find,is:reviewed,--sort,year
    stats,tag:cinema
    recommend,--limit,1
    stats
    stats,--year,2024,--html,~/2024.html
    sync,link
    sync,lists,add,Void
    sync,lists
    sync,--dry-run
    sync,--yes
    sync,lists,remove,Void
    sync,unlink
    sync,folder,~/shared
    sync
    sync,folder
    sync,folder,--leave
    config,region,GB
    config
    refresh,--posters
    cache
    cache,prune
    cache,clear
    poster,Alien,--path
    list,add,Void,Suspiria
    list,add,Void,No Such Film
    list,add,Void,tmdb:5,--offline
    list,show,Void,--sort,colour
    list,--library,/dev/null/library
    list,delete,Void
    doctor
    completions,fish
    auth,login
    auth,status
    auth,logout
    import,~/seen.txt,--prefer,theirs
    find,is:unconfirmed
    match,--review
    match,The Mummy,--confirm
    own,Alien,--format,4k,--edition,Theatrical,--place,Attic,--barcode,5039036,--note,Signed
    copies,edit,1,--place,Hall
    lend,Alien,--to,Sam,--due,2026-04-01
    copies
    return,Alien
    copies,remove,1
    scan,~/Films,--names-only
    copies,is:playable
    config,player,true
    play,Heat
    play,Alien
    site,~/site
    site,~/site,--everything
    site,~/site,--list,seen,--with,ratings
    serve,--listen,nowhere
    serve,pair
    serve,token,Radarr,--read-only
    serve,devices
    serve,revoke,Radarr
    compare,~/friend.csv
    friend,add,Sam,~/friend.csv
    friend
    compare,Sam,year:2006
    pick,--with,Sam,-n,2,year:1900
    friend,remove,Sam
    goal,add,Weekly,--count,52
    goal
    goal,show,Weekly
    goal,remove,Weekly
    list,fetch,Canon,nowhere
    own,Brick
    lend,Brick,--to,Sam,--due,2026-04-01
    news
    calendar
    source,add,file,~/seen.txt
    sync
    source
    source,remove,file
    charts,popular,--limit,1
    blurb,wishlist,Aliens,Start here
    blurb,wishlist,Aliens
    watch,Brick,--review,Sharp
    diary,edit,last,--review,Sharper
    """

  @Test func `exit codes, pipe columns and JSON fields stay`() async throws {
    let (piped, json) = (Sandbox(tmdb: FakeAccount().tmdb), Sandbox(tmdb: FakeAccount().tmdb))
    for box in [piped, json] { box.environment["EDITOR"] = "true" }
    for box in [piped, json] {
      box.write("seen.txt", "The Mummy (1933)")
      box.write("Films/Heat (1995).mkv", "")
      box.write("friend.csv", "Title,Year,Rating\nAlien,1979,1\nBrick,2006,5")
    }
    var transcript = ""
    var covered: Set<String> = []
    for line in Self.script.split(separator: "\n") {
      let words = line.components(separatedBy: ",")
      if let command = try? MoviesProgram.program.parse(words).command { covered.insert(command.name) }
      let output = await piped.run(words.map { $0.replacing("~", with: piped.home) }, input: FakeTMDB.token)
      let structured = await json.run(
        words.map { $0.replacing("~", with: json.home) } + ["--json"], input: FakeTMDB.token)
      #expect(output.code == structured.code, "\(line)")
      let value = try JSONSerialization.jsonObject(with: Data(structured.out.utf8))
      transcript += "$ \(words.joined(separator: " "))\nexit \(output.code)\n"
      transcript += output.lines.prefix(words[0] == "doctor" ? 2 : 3).map {
        $0.replacing(/_bytes\t\d+/, with: "_bytes").replacing(piped.home, with: "~").replacing(
          piped.tmdb.server.origin, with: "TMDB"
        ).replacing(/^[0-9A-Z]{48}$/, with: "TOKEN") + "\n"
      }.joined()
      transcript += "json \(Self.shape(of: value))\n\n"
    }
    #expect(Set(MoviesProgram.program.commands.map(\.name)).subtracting(covered) == [])
    try expectGolden(transcript, "interface/transcript.txt")
  }

  /// The names and types of the fields, since the wording in them is free to change.
  static func shape(of value: Any) -> String {
    switch value {
    case let fields as [String: Any]:
      "{" + fields.sorted { $0.key < $1.key }.map { "\($0):\(shape(of: $1))" }.joined(separator: " ") + "}"
    case let items as [Any]: "[" + (items.first.map(shape) ?? "") + "]"
    case is String: "text"
    case let number as NSNumber: number.objCType.pointee == UInt8(ascii: "c") ? "bool" : "number"
    default: "null"
    }
  }
}
