import Platform

struct TMDBReview: Decodable, Sendable {
  struct Author: Decodable { let rating: Double? }

  let author: String
  let content: String
  @Lenient var authorDetails: Author?
  @Lenient var createdAt: String?
  @Lenient var url: String?

  var review: MovieExtras.Review {
    MovieExtras.Review(
      author: author, date: CalendarDate(tmdb: createdAt), score: authorDetails?.rating,
      text: PlainText.fromMarkdown(content), address: url)
  }
}
