import MovieSwiftCore
import Platform

/// What the files of Netflix's full export say together: whose they are, and which titles are series.
struct NetflixExport {
  /// The kinds of table that Netflix writes with a column of profiles.
  enum Part {
    case sittings, myList, ratings
    /// The table names titles for another reason, as that of the messages that Netflix sent does.
    case other

    init?(_ header: Header) {
      let has = { (keys: String...) in keys.allSatisfy(header.keys.contains) }
      guard has("profilename") else { return nil }
      if has("starttime", "duration", "title") {
        self = .sittings
      } else if !has("titlename") {
        return nil
      } else if has("thumbsvalue") || has("starvalue") {
        self = .ratings
      } else {
        self = has("utctitleadddate") ? .myList : .other
      }
    }
  }

  private(set) var profiles: [String] = []
  /// The folded titles that were played whole, as films are.
  private var played: Set<String> = []
  /// The folded names of the series of which an episode was played.
  private var series: Set<String> = []

  init(_ sheets: [Sheet]) {
    for sheet in sheets {
      guard let part = Part(sheet.header), part != .other else { continue }
      let findFault = sheet.faultFinder(isHandMade: false)
      let records = sheet.records.filter { findFault($0) == nil }
      profiles = (profiles + records.map { sheet.cell("profilename", of: $0) }).uniqued()
      guard part == .sittings else { continue }
      let watched = records.filter { sheet.cell("supplementalvideotype", of: $0).isEmpty }
      let titles = watched.map { NetflixTitles.tidied(sheet.cell("title", of: $0)) }.uniqued()
      let kinds = NetflixTitles(titles)
      for title in titles where !NetflixTitles.isPromotion(title) {
        if kinds.kind(of: title) == .episode {
          series.formUnion(NetflixTitles.possibleSeries(ofEpisode: title).map(Folding.key))
        } else {
          played.insert(Folding.key(title))
        }
      }
    }
  }

  init(among files: [InputFile]) throws {
    let mayBeParts = files.filter { file in
      file.records != nil || String(decoding: file.bytes.prefix(2_000), as: UTF8.self).lowercased().contains("profile")
    }
    self.init(try mayBeParts.compactMap { try Sheet($0) })
  }

  func wasPlayed(_ title: String) -> Bool { played.contains(Folding.key(title)) }

  func isSeries(_ title: String) -> Bool { series.contains(Folding.key(title)) }

  /// Returns the profile that the user asked for, or the only one. `name` names the export in the error.
  func profile(named asked: String?, in name: String) throws(Problem) -> String {
    let named = profiles.first { $0 == asked } ?? profiles.first { Folding.caseless($0) == asked.map(Folding.caseless) }
    if let profile = named ?? (asked == nil && profiles.count == 1 ? profiles[0] : nil) { return profile }
    let lack = asked.map { "no profile “\($0)”. It has" } ?? "\(profiles.count) profiles:"
    throw Problem(
      .badInput, "\(name) has \(lack) \(profiles.prefix(20).map { "“\($0)”" }.listed()).",
      "Add --profile with the name of yours.",
      detail: .needsFlag(ImportOptions.Flag.profile.rawValue, choices: profiles))
  }
}

extension Sheet {
  /// The record's cell under the header with this folded name, or an empty string.
  func cell(_ key: String, of record: CSVReader.Record) -> String {
    header.keys.firstIndex(of: key).flatMap { record.fields[safe: $0]?.trimmed } ?? ""
  }
}
