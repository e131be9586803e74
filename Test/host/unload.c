/* A host that loads the library, works on several threads while a kernel compiles, finalizes and closes it, again and
 * again. Usage: weft_unload LIBRARY */
#define _GNU_SOURCE
#include <GraphBLAS.h>
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUIRE(condition)                                  \
  if (!(condition)) {                                       \
    fprintf(stderr, "line %d: %s\n", __LINE__, #condition); \
    exit(1);                                                \
  }
#define CALL(function, ...) REQUIRE(((__typeof__(&function))dlsym(library, #function))(__VA_ARGS__) == GrB_SUCCESS)
#define OBJECT(name) (*(__typeof__(&name))dlsym(library, #name))

enum { LENGTH = 8000000, TURNS = 4 };

static void* library;
static int turn;

static void twice(void* z, const void* x) { *(int8_t*)z = (int8_t)(2 * *(const int8_t*)x); }

static void* work(void* unused) {
  char text[128];
  snprintf(text, sizeof(text), "void twice(int8_t* z, const int8_t* x) { *z = 2 * *x + 0 * %d; }",
           getpid() * TURNS + turn);
  GrB_UnaryOp op;
  GrB_Vector v;
  int64_t sum = 0;
  CALL(GrB_init, GrB_NONBLOCKING);
  CALL(GrB_Global_set_INT32, OBJECT(GrB_GLOBAL), 4, GxB_NTHREADS);
  CALL(GxB_UnaryOp_new, &op, twice, OBJECT(GrB_INT8), OBJECT(GrB_INT8), "twice", text);
  CALL(GrB_Vector_new, &v, OBJECT(GrB_INT8), LENGTH);
  CALL(GrB_Vector_assign_INT8, v, NULL, NULL, 1, OBJECT(GrB_ALL), LENGTH, NULL);
  CALL(GrB_Vector_setElement_INT8, v, 2, 0);
  CALL(GrB_Vector_apply, v, NULL, NULL, op, v, NULL);
  CALL(GrB_Vector_reduce_INT64, &sum, NULL, OBJECT(GrB_PLUS_MONOID_INT64), v, NULL);
  REQUIRE(sum == 2 * (LENGTH + 1));
  CALL(GrB_Vector_free, &v);
  CALL(GrB_UnaryOp_free, &op);
  CALL(GrB_finalize);
  return unused;
}

static int threads(void) {
  DIR* tasks = opendir("/proc/self/task");
  int count = 0;
  for (const struct dirent* task; (task = readdir(tasks));) count += task->d_name[0] != '.';
  closedir(tasks);
  return count;
}

int main(int count, char** arguments) {
  REQUIRE(count == 2);
  alarm(120);
  const int threads_before = threads(); /* an emulator has one of its own */
  for (turn = 0; turn < TURNS; turn++) {
    REQUIRE(library = dlopen(arguments[1], RTLD_NOW));
    pthread_t thread;
    if (turn % 2 == 0) work(NULL);
    if (turn % 2 == 1) REQUIRE(pthread_create(&thread, NULL, work, NULL) == 0 && pthread_join(thread, NULL) == 0);
    REQUIRE(dlclose(library) == 0);
    while (threads() > threads_before) usleep(1000);

    const pid_t child = fork();
    if (child == 0) _exit(0);
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
  }
  return 0;
}
