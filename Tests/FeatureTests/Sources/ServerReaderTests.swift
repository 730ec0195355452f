import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesSources
@testable import TestSupport

struct ServerReaderTests {
  private func kodi(_ fields: String) throws -> ServerFilm {
    let text = #"{"movieid":1,"title":"Alien","year":1979,"playcount":1,\#(fields)}"#
    return try #require(Kodi.film(try text.decodedJSON(as: Kodi.Item.self)))
  }

  private func jellyfin(_ userData: String) throws -> ServerFilm {
    let text = #"{"Id":"a","Name":"Alien (1979)","Type":"Movie","UserData":{\#(userData)}}"#
    return try #require(Jellyfin.film(try text.decodedJSON(as: Jellyfin.Item.self)))
  }

  private func plex(_ videos: String) throws -> [PlexContainer.Element] {
    try #require(PlexContainer(Array("<MediaContainer>\(videos)</MediaContainer>".utf8))).elements
  }

  @Test func `an id of no named source at Kodi counts only in IMDb's form`() throws {
    #expect(try kodi(#""uniqueid":{"unknown":"tt0078748"}"#).clue.imdbID == "tt0078748")
    #expect(try kodi(#""uniqueid":{"unknown":"348"},"imdbnumber":"348""#).clue.identity == nil)
  }

  @Test func `a play at Kodi keeps its day, and in the small hours may be the evening before`() throws {
    let play = try #require(try kodi(#""lastplayed":"2024-03-02 00:40:00""#).counter?.last)
    #expect(play.day.description == "2024-03-02")
    #expect(play.possibleDays.lowerBound.description == "2024-03-01")
  }

  @Test func `midnight at Kodi is a day with no time`() throws {
    let play = try #require(try kodi(#""lastplayed":"2024-03-02 00:00:00""#).counter?.last)
    #expect(play.possibleDays.lowerBound == play.day)
  }

  @Test func `a place to resume from in the credits is no stopped play`() throws {
    #expect(try kodi(#""resume":{"position":544.0,"total":600.0}"#).counter?.wasLastStopped == false)
    #expect(try kodi(#""resume":{"position":301.0,"total":600.0}"#).counter?.wasLastStopped == true)
  }

  @Test func `a played film at Jellyfin has a play, whatever the decimals of its time`() throws {
    let film = try jellyfin(#""Played":true,"LastPlayedDate":"2024-03-01T12:00:00.2341507Z""#)
    #expect(film.plays.map(\.time) == [1_709_294_400])
  }

  @Test(arguments: [
    #""Played":false,"PlayCount":2,"LastPlayedDate":"2024-03-01T12:00:00Z""#,
    #""Played":true,"PlaybackPositionTicks":1200000000,"LastPlayedDate":"2024-03-01T12:00:00Z""#,
    #""Played":true,"LastPlayedDate":"0001-01-01T00:00:00Z""#, #""Played":true"#,
  ])
  func `a start, a rewatch under way and a mark with no date are no plays at Jellyfin`(userData: String) throws {
    #expect(try jellyfin(userData).plays.isEmpty)
  }

  @Test func `an unidentified film's year is taken out of its name`() throws {
    #expect(try jellyfin("").clue == FilmClue(title: "Alien", year: 1979))
  }

  @Test func `the XML and the JSON of Plex give the same film`() throws {
    let xml = try plex(
      #"<Video ratingKey="7" guid="plex://movie/1" title="Alien" viewCount="2" userRating="7.9">"#
        + #"<Guid id="tmdb://348"/></Video>"#)
    let text =
      #"{"MediaContainer":{"Metadata":[{"ratingKey":"7","guid":"plex://movie/1","title":"Alien","viewCount":2,"#
      + #""userRating":7.9,"Guid":[{"id":"tmdb://348"}]}]}}"#
    let json = try #require(PlexContainer(Array(text.utf8))).elements
    let films = Plex.films(xml, watched: [], history: [])
    #expect(films == Plex.films(json, watched: [], history: []))
    #expect(films.map(\.clue.tmdbID) == [348])
    #expect(films.map(\.rating) == [Rating(stars: 4)])
  }

  @Test func `an old agent's id is read`() throws {
    let items = try plex(#"<Video title="Alien" guid="com.plexapp.agents.imdb://tt0078748?lang=en"/>"#)
    #expect(Plex.films(items, watched: [], history: []).map(\.clue.imdbID) == ["tt0078748"])
  }

  @Test func `a film with a date and no count is seen only if Plex lists it as watched`() throws {
    let items = try plex(#"<Video ratingKey="7" title="Alien" lastViewedAt="1709294400"/>"#)
    #expect(Plex.films(items, watched: ["7"], history: []).map(\.isSeen) == [true])
    #expect(Plex.films(items, watched: [], history: []).map(\.isSeen) == [false])
  }

  @Test func `a play does not go to another film that has taken its key`() throws {
    let items = try plex(#"<Video ratingKey="7" title="Heat" year="1995"/>"#)
    let history = try plex(
      #"<Video ratingKey="7" type="movie" title="Alien" originallyAvailableAt="1979-05-25" viewedAt="1709294400"/>"#)
    let played = Plex.films(items, watched: [], history: history).filter { !$0.plays.isEmpty }
    #expect(played.map(\.clue.title) == ["Alien"])
  }

  @Test func `any values in an answer give a film with a title and a real day, or none`() throws {
    var random = Seeded(3)
    var filmCount = 0
    for _ in 0..<300 * effort {
      let names = ["title", "year", "viewCount", "lastViewedAt", "userRating", "viewOffset", "duration"]
      let fields = names.map { name in
        (name: name, value: JSON.string(random.text(from: ["1", "1709294400", "-", "1e999", "nan", "Alien"], upTo: 2)))
      }
      let answer = JSON.object(["MediaContainer": JSON.object(["Metadata": [JSON.fields(fields)]])])
      let items = try #require(PlexContainer(Array(answer.text.utf8))).elements
      for film in Plex.films(items, watched: [], history: []) {
        filmCount += 1
        #expect(!film.clue.title.isEmpty)
        #expect((1969...3000).contains(film.counter?.last?.day.year ?? 2000))
      }
    }
    #expect(filmCount > 100)
  }
}
