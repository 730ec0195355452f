import MovieSwiftCore
import MoviesCatalog
import Platform

/// Reads the streams of many files, and caches each batch, so that a scan which was stopped need not open them again.
struct StreamReader {
  let tmdb: CachedTMDB
  let program: MediaInfo

  /// Returns the streams of the parts by path, or nil if mediainfo is not installed.
  func streams(in parts: [CopyFiles.Part], progress: ProgressHandler) async throws -> [String: CopyFiles.Streams]? {
    var found: [String: CopyFiles.Streams] = [:]
    for part in parts {
      found[part.path] = try tmdb.cache.value(CopyFiles.Streams.self, for: Self.key(of: part))?.value
    }
    let unread = parts.filter { found[$0.path] == nil }
    var done = 0
    for batch in unread.chunks(of: MediaInfo.batchSize) {
      progress("Reading videos", done, unread.count)
      guard let streams = program.streams(in: batch.map(\.path)) else { return nil }
      for part in batch {
        found[part.path] = streams[part.path]
        if let read = streams[part.path] { try await tmdb.keep(read, as: Self.key(of: part)) }
      }
      done += batch.count
    }
    progress("Reading videos", 1, 1)
    return found
  }

  /// Release 1.1.0 cached failures too, under "streams:", so those entries are not used.
  private static func key(of part: CopyFiles.Part) -> String {
    "mediainfo:" + String(hiddenIDFrom: "\(part.path)|\(part.size)|\(part.modified)")
  }
}

extension CopyFiles {
  /// Whether the files are still to be read. Streams with no video may be a failure that an earlier release stored.
  var lacksStreams: Bool { kind == .video && streams?.resolution == nil }

  /// Takes the first part's streams, with the lengths of all parts. It does nothing unless every part was read.
  mutating func takeStreams(from read: [String: Streams]) {
    let all = parts.compactMap { read[$0.path] }
    guard lacksStreams, all.count == parts.count else { return }
    streams = all.first
    streams?.lengths = all.allSatisfy { !$0.lengths.isEmpty } ? all.flatMap(\.lengths) : []
  }
}
