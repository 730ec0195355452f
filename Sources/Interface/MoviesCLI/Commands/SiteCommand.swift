import CommandKit
import MovieSwiftCore
import MoviesServices
import MoviesSite
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let everything: Option = Option("everything", "The whole collection, for yourself.")
  fileprivate static let sharedList: Option = Option(
    "list", value: "LIST", "Share this list, with its description and its blurbs. May be repeated.", .lookUp("lists")
  )
  fileprivate static let wholeDiary: Option = Option("diary", "Share the whole diary, beside any lists.")
  fileprivate static let siteTitle: Option = Option(
    "title", value: "TEXT", "The site's title. The folder remembers it.")
  fileprivate static let siteAddress: Option = Option(
    "url", value: "URL", "Where it will be published, for posters in link previews. The folder remembers it.")
  fileprivate static let extras: Option = Option(
    "with", value: "WHAT",
    "Share these too, with commas between: \(SiteVisibility.Extra.names.joined(separator: ", ")).")
}

extension MoviesCommand {
  static let site: Self = Command(
    "site", "Write a web site of your films, for yourself or for friends.",
    details: """
      It works from the disk or any static host. It holds only what you name: with --list or --diary, --with is \
      about their films alone. Private entries and company are shown only with --everything. \
      Writing it again brings the folder up to date, and touches no file of yours. It \
      asks before a folder shows more than it did; in a script, --yes agrees.
      """,
    arguments: [Argument("FOLDER", .files)],
    options: [.everything, .sharedList, .wholeDiary, .extras, .siteTitle, .siteAddress],
    examples: [
      "site ~/films --everything", "site for-sam --list \"Space horror\" --with ratings",
      "site public --diary --list liked --with ratings,reviews --title \"Ana's films\"",
    ]
  ) { call, session in
    guard call[0].nonBlank != nil, call[0] != "-" else {
      throw UsageError("A site needs a folder.", "Name one, as in ~/films.")
    }
    let naming = try SiteIdentity.Edit(title: call[.siteTitle], address: call[.siteAddress])
    let visibility = try session.visibility()
    let folder = Files.absolute(call[0], home: session.world.environment["HOME"])
    let report = try await session.services.writeSite(
      for: visibility, naming: naming, into: folder, progress: session.progress)
    try session.show(report, for: visibility, in: folder)
    try session.remarkOnMissingLogo()
  }
}

extension SiteVisibility.Extra {
  fileprivate static let names: [String] = allCases.map(\.rawValue)

  fileprivate init(typed: Substring) throws(UsageError) {
    guard let extra = Self(rawValue: typed.trimmed.lowercased()) else {
      throw UsageError("“\(typed.trimmed)” is nothing that --with can share.", "Give \(Self.names.listed(with: "or")).")
    }
    self = extra
  }
}

extension Session {
  /// --yes does not answer this, since nothing may be shared by default.
  fileprivate func visibility() throws -> SiteVisibility {
    var extras = Set(try flags.all(.extras).flatMap { $0.split(separator: ",") }.map(SiteVisibility.Extra.init(typed:)))
    if flags.has(.wholeDiary) { extras.insert(.diary) }
    let lists = try flags.all(.sharedList).map(library.list).uniqued(by: \.id)
    let isNamed = !extras.isEmpty || !lists.isEmpty
    guard !(isNamed && flags.has(.everything)) else {
      throw UsageError(
        "--everything holds all that is private, and --list, --diary and --with only what they name.",
        "Give one or the other.")
    }
    if isNamed { return .others(lists: lists, extras: extras, hasWholeDiary: flags.has(.wholeDiary)) }
    if flags.has(.everything) { return .yourself }

    let question = UsageError(
      "Nothing says what the site should hold.",
      "Add --everything for yourself, or --diary or --list LIST to share those.")
    guard console.isInteractive else { throw question }
    let choices = try library.lists()
    let words = ["Everything, with your reviews and notes: for yourself"] + choices.map { "Only \($0.label)" }
    guard let index = console.pick("What should the site hold?", among: words) else { throw Problem.stopped }
    return index == 0 ? .yourself : .others(lists: [choices[index - 1]], extras: [], hasWholeDiary: false)
  }

  fileprivate func show(_ report: SiteReport, for visibility: SiteVisibility, in folder: String) throws {
    let index = folder + "/index.html"
    let files =
      "\(report.written.counted("file")) written, \(report.unchanged.grouped) unchanged, \(report.removed.grouped) removed."
    let message = "\(report.holdings(for: visibility)) \(files)"
    var warnings = report.spared.map {
      "\(folder)/\($0) no longer belongs to the site, but was changed by someone, so it is still there."
    }
    if report.missingPosters > 0 {
      warnings.append(
        "It lacks \(report.missingPosters.counted("poster")). Run `movies refresh --posters`, and then this again.")
    }
    try console.show(
      json: {
        JSON.object([
          "changed": false, "files": [index], "message": message, "everything": visibility.isYourself,
          "lists": report.lists,
          "with": visibility.extraNames, "film_count": report.films, "viewings": report.viewings,
          "posters": report.posters,
          "written": report.written, "unchanged": report.unchanged, "removed": report.removed, "warnings": warnings,
          "diary": visibility.hasWholeDiary, "title": report.identity.title, "url": report.identity.address,
        ])
      }, records: { [[index]] },
      page: { outcomeLines(message, width: console.width) + [Line("  Open \(index)", .dim)] })
    if console.format == .records { console.remark(message, .plain) }
    if console.format != .json { for warning in warnings { console.remark(warning, .warning) } }
    if console.format != .json, case .others(let lists, _, false) = visibility, !lists.isEmpty, visibility.sees(.diary)
    {
      console.remark("Its diary has only the films on \(lists.map(\.label).listed()). Add --diary for all of it.")
    }
  }
}

extension SiteVisibility {
  fileprivate var extraNames: [String] { Extra.allCases.filter(sees).map(\.rawValue) }
}

extension SiteReport {
  fileprivate func holdings(for visibility: SiteVisibility) -> String {
    guard case .others(let lists, _, let hasWholeDiary) = visibility else {
      return
        "The site holds all your \(films.counted("film")), with your private entries, reviews, notes, tags, company and loans."
    }
    let named = lists.nonEmpty.map { "\($0.map(\.label).listed()), with any description and blurbs" }
    let extraNames = visibility.extraNames.filter { !hasWholeDiary || $0 != SiteVisibility.Extra.diary.rawValue }
    let extras = extraNames.nonEmpty.map { "your \($0.listed()) for them" }
    let parts = [hasWholeDiary ? "your diary" : nil, named, extras].compactMap { $0 }.joined(separator: ", and ")
    let omitted = privateViewings.counted("private entry", plural: "private entries")
    return "The site holds \(films.counted("film")): \(parts). It has nothing else of yours"
      + (privateViewings > 0 ? ", and leaves out \(omitted)." : ".")
  }
}
