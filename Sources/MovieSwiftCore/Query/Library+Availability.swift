import Platform

/// Where and when a film can be seen in one region, as one answer from TMDB has it.
package struct Availability: Equatable, Sendable {
  package var fetchedAt: Date
  /// The services that stream it at no cost beyond a subscription. This is nil if the answer did not say.
  package var services: [String]?
  /// This is nil if the answer did not say.
  package var releases: [MovieExtras.Release]?

  package init(fetchedAt: Date, services: [String]?, releases: [MovieExtras.Release]?) {
    self.fetchedAt = fetchedAt
    self.services = services
    self.releases = releases
  }
}

extension Library {
  /// Returns nil unless the film's page is cached. SQLite picks out the one region, since a whole page is long.
  package func availability(of film: MovieID, in region: String) throws -> Availability? {
    let sql = """
      SELECT fetched,
        iif(body ->> '$.areOffersKnown', ifnull(body -> ('$.offers.' || ?2), '[]'), NULL),
        iif(json_type(body, '$.releases') = 'object', ifnull(body -> ('$.releases.' || ?2), '[]'), NULL)
      FROM page WHERE id = ?1 AND json_valid(body)
      """
    return try database.rows(sql, [MovieExtras.cacheKey(of: film), region]) { row in
      let offers: [MovieExtras.Offer]? = row.isNull(1) ? nil : try? row.decoded(1) as [MovieExtras.Offer]
      let releases: [MovieExtras.Release]? = row.isNull(2) ? nil : try? row.decoded(2) as [MovieExtras.Release]
      return Availability(
        fetchedAt: row.instant(0) ?? .distantPast, services: offers?.streamingServices, releases: releases)
    }.first
  }
}
