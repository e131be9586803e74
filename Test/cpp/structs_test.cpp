// weft.hpp: structs inside structs, and assignments that must not compile.
#include <gtest/gtest.h>

#include <weft.hpp>

#include "support/kernels.hpp"

struct Colour {
  uint8_t red, green, blue;
};

template <>
struct weft::Definition<Colour> {
  static constexpr const char *name = "Colour", *text = "typedef struct { uint8_t red, green, blue; } Colour;";
};

namespace {

using namespace weft;

WEFT_STRUCT(Point, double x, y;);
WEFT_STRUCT(Segment, Point from, to;);
WEFT_STRUCT(
    Shape, char label[1000]; GxB_FC64_t turn; Segment sides[2][2]; struct { Colour fill; } style;);

TEST(CppStructs, MayHoldOneAnother) {
  const UnaryOp<Point, Segment> middle("*z = (Point){(x->from.x + x->to.x) / 2, (x->from.y + x->to.y) / 2};");
  const Vector<Segment> segments(3, {{1, Segment{{0, 2}, {4, 8}}}});
  const Vector<Point> middles = segments.apply(middle);
  EXPECT_EQ(middles.at(1).x, 2);
  EXPECT_EQ(middles.at(1).y, 5);
}

TEST(CppStructs, AtAnyDepthAndInArrays) {
  Shape shape{};
  shape.sides[1][1].to.y = 3;
  shape.style.fill.green = 4;
  const UnaryOp<double, Shape> read("const Point end = x->sides[1][1].to; *z = end.y * x->style.fill.green;");
  EXPECT_EQ(Vector<double>(Vector<Shape>(1, {{0, shape}}).apply(read)).at(0), 12);
}

TEST(CppStructs, AnOperatorsExceptionBecomesAnError) {
  const test::GenericKernels generic;
  const UnaryOp<double> fragile("*z = *x;", [](double*, const double*) { throw std::domain_error("negative"); });
  Vector<double> v = Vector<double>::full({1, 2});
  try {
    v = v.apply(fragile);
    ADD_FAILURE() << "nothing was thrown";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), GrB_PANIC);
    EXPECT_TRUE(std::string(error.what()).ends_with(": negative")) << error.what();
  }
  EXPECT_EQ(v.values(), (std::vector<double>{1, 2}));
}

TEST(CppEntries, OfAClassKeepTheirMethods) {
  struct Counter {
    int count;
    int next() { return ++count; }
  };
  const Vector<Counter> v(1, {{0, Counter{4}}});
  EXPECT_EQ(v.at(0).next() + v.get(0)->next(), 10);
}

TEST(CppEntries, CannotBeAssignedThroughACopy) {
  Matrix<double> A(2, 2, {{0, 0, 1}});
  Vector<Point> v(1);
  EXPECT_FALSE((std::is_assignable_v<decltype(A.get(0, 0)), double>));
  EXPECT_FALSE((std::is_assignable_v<decltype(*A.get(0, 0)), double>));
  EXPECT_FALSE((std::is_assignable_v<decltype(v.get(0)), Point>));
  EXPECT_FALSE((std::is_assignable_v<decltype(v.at(0)), Point>));
  EXPECT_FALSE((std::is_assignable_v<decltype(A.t()), Matrix<double>>));
  EXPECT_FALSE((std::is_assignable_v<decltype(std::as_const(A).row(0)), Vector<double>>));
  auto own = A.get(0, 0);
  own = 5;
  EXPECT_EQ(A.get(0, 0), 1);
}

}  // namespace
