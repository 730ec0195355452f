import MovieSwiftCore
import Platform

/// Asks the `mediainfo` program what is in some videos. Linking a library for that would slow every start.
struct MediaInfo {
  private struct Answer: Decodable {
    struct Media: Decodable {
      private enum CodingKeys: String, CodingKey {
        case path = "@ref"
        case tracks = "track"
      }

      let path: String
      let tracks: [Track]
    }

    let media: Media?
  }

  private struct Track: Decodable {
    private enum CodingKeys: String, CodingKey {
      case kind = "@type"
      case seconds = "Duration"
      case width = "Width"
      case height = "Height"
      case language = "Language"
      case hdrFormat = "HDR_Format"
      case transfer = "transfer_characteristics"
    }

    let kind: String
    let seconds: String?
    let width: String?
    let height: String?
    let language: String?
    let hdrFormat: String?
    let transfer: String?
  }

  static let batchSize: Int = 40

  let environment: [String: String]

  /// Returns the streams by path, or nil without mediainfo. A file that it could not read is missing from them. Paths are
  /// absolute, so none looks like an option.
  func streams(in paths: [String]) -> [String: CopyFiles.Streams]? {
    // In any other locale, mediainfo can't open a path that has an accent.
    let environment = environment.merging(["LC_ALL": "C.UTF-8"]) { _, ours in ours }
    guard let bytes = Subprocess.output(of: ["mediainfo", "--Output=JSON"] + paths, environment: environment) else {
      return nil
    }
    var found = Self.streams(inAnswer: bytes)
    // One odd file can spoil a batch's JSON, and an odd name can come back changed.
    if paths.count == 1 { return found.values.first.map { [paths[0]: $0] } ?? [:] }
    for path in paths where found[path] == nil { found[path] = streams(in: [path])?[path] }
    return found
  }

  /// Parses mediainfo's JSON, which is an array for several files and an object for one.
  static func streams(inAnswer bytes: [UInt8]) -> [String: CopyFiles.Streams] {
    let data = Data(String(decoding: bytes, as: UTF8.self).utf8)
    let answers =
      (try? JSONDecoder().decode([Answer].self, from: data)) ?? (try? [JSONDecoder().decode(Answer.self, from: data)])
      ?? []
    return answers.compactMap(\.media).keyed(by: \.path).mapValues { streams(of: $0.tracks) }
  }

  private static func streams(of tracks: [Track]) -> CopyFiles.Streams {
    var streams = CopyFiles.Streams()
    guard let video = tracks.first(where: { $0.kind == "Video" }) else { return streams }
    streams.lengths = tracks.compactMap { $0.seconds.flatMap(Double.init(decimal:)) }.prefix(1).map { $0 }
    streams.resolution = video.height?.digits.map { resolution(width: video.width?.digits ?? 0, height: $0) }
    streams.isHDR = video.hdrFormat != nil || ["PQ", "HLG"].contains(video.transfer)
    let languages = { (kind: String) in
      tracks.filter { $0.kind == kind }.compactMap {
        $0.language?.lowercased().split(separator: "-").first.map(String.init)
      }.uniqued()
    }
    streams.audio = languages("Audio")
    streams.subtitles = languages("Text")
    return streams
  }

  /// A wide film of 1920 × 800 is 1080p, and so is a narrow one of 1440 × 1080.
  static func resolution(width: Int, height: Int) -> Int {
    let lines = max(Double(height), Double(width) * 9 / 16)
    return [4_320, 2_160, 1_440, 1_080, 720].first { lines >= Double($0) * 0.9 } ?? height
  }
}
