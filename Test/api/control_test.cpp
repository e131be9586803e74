// Descriptors and contexts.
#include <gtest/gtest.h>

#include <thread>

#include "api/fields.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

using OwnedContext = Handle<GxB_Context, GxB_Context_free>;

Descriptor fresh_descriptor() {
  Descriptor descriptor;
  OK(GrB_Descriptor_new(descriptor.out()));
  return descriptor;
}

OwnedContext fresh_context() {
  OwnedContext context;
  OK(GxB_Context_new(context.out()));
  return context;
}

TEST(Descriptors, PredefinedOnesMeanTheirNames) {
  struct Case {
    GrB_Descriptor descriptor;
    const char* name;
    int output, mask, first, second;
  };
  for (const Case& c :
       {Case{GrB_DESC_T0, "GrB_DESC_T0", 0, 0, GrB_TRAN, 0},
        Case{GrB_DESC_CT1, "GrB_DESC_CT1", 0, GrB_COMP, 0, GrB_TRAN},
        Case{GrB_DESC_S, "GrB_DESC_S", 0, GrB_STRUCTURE, 0, 0}, Case{GrB_DESC_R, "GrB_DESC_R", GrB_REPLACE, 0, 0, 0},
        Case{GrB_DESC_RSCT0T1, "GrB_DESC_RSCT0T1", GrB_REPLACE, GrB_COMP_STRUCTURE, GrB_TRAN, GrB_TRAN},
        Case{nullptr, "GrB_NULL", 0, 0, 0, 0}}) {
    SCOPED_TRACE(c.name);
    EXPECT_EQ(text_field(c.descriptor, GrB_NAME), c.name);
    EXPECT_EQ(integer_field(c.descriptor, GrB_OUTP), c.output);
    EXPECT_EQ(integer_field(c.descriptor, GrB_MASK), c.mask);
    EXPECT_EQ(integer_field(c.descriptor, GrB_INP0), c.first);
    EXPECT_EQ(integer_field(c.descriptor, GrB_INP1), c.second);
  }
}

TEST(Descriptors, PredefinedOnesCannotBeChangedOrFreed) {
  GrB_Descriptor descriptor = GrB_DESC_R;
  EXPECT_EQ(GrB_Descriptor_set(descriptor, GrB_OUTP, GrB_DEFAULT), GrB_INVALID_VALUE);
  EXPECT_EQ(set(descriptor, "mine", GrB_NAME), GrB_INVALID_VALUE);
  EXPECT_EQ(GrB_Descriptor_set(nullptr, GrB_OUTP, GrB_REPLACE), GrB_INVALID_VALUE);
  OK(GrB_Descriptor_free(&descriptor));
  EXPECT_EQ(descriptor, GrB_DESC_R);
  EXPECT_EQ(integer_field(descriptor, GrB_OUTP), GrB_REPLACE);
}

TEST(Descriptors, EverySpellingReachesTheSameField) {
  const std::pair<int, int> kCases[] = {{GrB_OUTP, GrB_REPLACE},
                                        {GrB_MASK, GrB_STRUCTURE},
                                        {GrB_INP0, GrB_TRAN},
                                        {GrB_INP1, GrB_TRAN},
                                        {GxB_AxB_METHOD, GxB_AxB_HASH},
                                        {GxB_SORT, 1},
                                        {GxB_COMPRESSION, GxB_COMPRESSION_ZSTD + 5},
                                        {GxB_IMPORT, GxB_SECURE_IMPORT},
                                        {GxB_ROWINDEX_LIST, GxB_IS_STRIDE},
                                        {GxB_COLINDEX_LIST, GxB_USE_INDICES},
                                        {GxB_VALUE_LIST, GxB_USE_INDICES}};
  for (const auto& [field, value] : kCases) {
    SCOPED_TRACE(field);
    const Descriptor descriptor = fresh_descriptor();
    int32_t read = -1;
    OK(GxB_Desc_set(descriptor, field, value));
    for (const auto& other : kCases)
      EXPECT_EQ(integer_field(descriptor, other.first), other.first == field ? value : 0);
    OK(GxB_Desc_set_INT32(descriptor, field, GrB_DEFAULT));
    OK(GxB_Desc_get(descriptor, field, &read));
    EXPECT_EQ(read, GrB_DEFAULT);
    OK(set(descriptor, scalar_holding(value), field));
    OK(GxB_Descriptor_get(&read, descriptor, field));
    EXPECT_EQ(read, value);
  }
}

TEST(Descriptors, MaskKindsAddUp) {
  const Descriptor descriptor = fresh_descriptor();
  OK(set(descriptor, GrB_COMP, GrB_MASK));
  OK(set(descriptor, GrB_STRUCTURE, GrB_MASK));
  EXPECT_EQ(integer_field(descriptor, GrB_MASK), GrB_COMP_STRUCTURE);
}

TEST(Descriptors, ABadValueChangesNothingAndLeavesAMessage) {
  const Descriptor descriptor = fresh_descriptor();
  OK(set(descriptor, GrB_TRAN, GrB_INP0));
  EXPECT_EQ(set(descriptor, 4, GxB_NTHREADS), GrB_INVALID_VALUE);
  EXPECT_EQ(set(descriptor, GxB_IS_STRIDE, GxB_VALUE_LIST), GrB_INVALID_VALUE);
  EXPECT_EQ(set(descriptor, 77, GrB_INP0), GrB_INVALID_VALUE);
  const char* error = nullptr;
  OK(GrB_Descriptor_error(&error, descriptor));
  EXPECT_NE(std::string(error).find("77"), std::string::npos) << error;
  EXPECT_EQ(integer_field(descriptor, GrB_INP0), GrB_TRAN);
}

TEST(Contexts, StartFromTheWorldAndThenStandAlone) {
  const ScopedSetting threads(GxB_NTHREADS, 5);
  const OwnedContext context = fresh_context();
  EXPECT_EQ(integer_field(GxB_CONTEXT_WORLD, GxB_NTHREADS), 5);
  EXPECT_EQ(integer_field(context, GxB_NTHREADS), 5);
  OK(GxB_Context_set(context, GxB_NTHREADS, 3));
  OK(GxB_Context_engage(context));
  EXPECT_EQ(integer_field(context, GxB_NTHREADS), 3);
  EXPECT_EQ(integer_field(GrB_GLOBAL, GxB_NTHREADS), 5);
  OK(GxB_Context_disengage(context));
}

TEST(Contexts, OlderClientsCanAskForTheirGpu) {
  constexpr int kFormerGpuId = 7088;
  const OwnedContext context = fresh_context();
  OK(GxB_Context_set_INT32(context, kFormerGpuId, 3));
  EXPECT_EQ(integer_field(context, kFormerGpuId), -1);
  EXPECT_EQ(integer_field(GrB_GLOBAL, kFormerGpuId), -1);
}

TEST(Contexts, ValuesBelowOneAreCorrected) {
  const OwnedContext context = fresh_context();
  OK(set(context, -3, GxB_NTHREADS));
  EXPECT_EQ(integer_field(context, GxB_NTHREADS), 1);
  OK(GxB_Context_set_FP64(context, GxB_CHUNK, 2.5));
  EXPECT_EQ(real_field(context, GxB_CHUNK), 2.5);
  OK(GxB_Context_set(context, GxB_CHUNK, 0.0));
  EXPECT_EQ(real_field(context, GxB_CHUNK), 65536);
}

TEST(Contexts, OnlyTheEngagedOneCanBeDisengagedOnEachThread) {
  const OwnedContext engaged = fresh_context();
  const OwnedContext other = fresh_context();
  OK(GxB_Context_engage(engaged));
  std::thread([&] { EXPECT_EQ(GxB_Context_disengage(other), GrB_SUCCESS); }).join();
  EXPECT_EQ(GxB_Context_disengage(other), GrB_INVALID_VALUE);
  OK(GxB_Context_disengage(nullptr));
  EXPECT_EQ(GxB_Context_disengage(other), GrB_SUCCESS);
}

TEST(Contexts, WeftDisengagesOneThatIsFreed) {
  const OwnedContext other = fresh_context();
  OK(GxB_Context_engage(fresh_context()));
  EXPECT_EQ(GxB_Context_disengage(other), GrB_SUCCESS);
}

}  // namespace
}  // namespace test
