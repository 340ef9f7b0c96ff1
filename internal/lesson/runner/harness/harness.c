// The harness for C and C++. These macros are defined in front of it:
//
//   LIFE_SOURCE          the learner's file
//   LIFE_NAME, LIFE_CALL the function's name, and a call of it
//   LIFE_JUDGE_HEADERS   if the file is to have the headers that an online judge includes
//   LIFE_ROWS, LIFE_ONE_BLOCK or LIFE_VECTORS, for the board that the function takes
//
// Its names start with life_, and it says `signed` for int, since the learner's macros apply to it too.

#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <iostream>
#include <vector>
#endif

#ifdef LIFE_JUDGE_HEADERS
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <bitset>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#if __has_include(<ranges>)
#include <ranges>
#include <span>
#endif
using namespace std;
#endif
#endif

#undef main
#define main life_own_main
#include LIFE_SOURCE
#undef main

#define LIFE_MAX_PRINTING_CELLS 1000

#ifdef __cplusplus
#define LIFE_CELLS life_board[0]
#else
#define LIFE_CELLS (void *)life_board[0] // which also fits an array of variable length
#endif

signed main(void) {
    FILE *life_boards = fopen("boards", "r"), *life_answers = fopen("answers", "w");
    fputs(LIFE_NAME "\n", life_answers);
    fflush(life_answers);

    signed life_rows, life_columns, life_cell;
    while (fscanf(life_boards, "%d %d", &life_rows, &life_columns) == 2) {
        // Nothing is freed, since the function may have replaced the rows.
        int *life_widths = (int *)malloc(life_rows * sizeof(int));
#ifdef LIFE_VECTORS
        std::vector<std::vector<int>> life_board(life_rows, std::vector<int>(life_columns));
#else
        int **life_board = (int **)malloc(life_rows * sizeof(int *));
#endif
        for (signed life_y = 0; life_y < life_rows; life_y++) {
            life_widths[life_y] = life_columns;
#if defined LIFE_ROWS
            life_board[life_y] = (int *)malloc(life_columns * sizeof(int));
#elif defined LIFE_ONE_BLOCK
            life_board[life_y] = life_y ? life_board[life_y - 1] + life_columns
                                        : (int *)malloc(life_rows * life_columns * sizeof(int));
#endif
            for (signed life_x = 0; life_x < life_columns && fscanf(life_boards, "%d", &life_cell); life_x++) {
                life_board[life_y][life_x] = life_cell;
            }
        }

#ifdef __cplusplus
        if (life_rows * life_columns > LIFE_MAX_PRINTING_CELLS) {
            std::cout.setstate(std::ios::badbit);
        }
#endif
        LIFE_CALL;

#ifdef LIFE_VECTORS
        life_rows = life_board.size();
#endif
        fputs("[", life_answers);
        for (signed life_y = 0; life_y < life_rows; life_y++) {
#ifdef LIFE_VECTORS
            life_columns = life_board[life_y].size();
#endif
            fputs(life_y ? ",[" : "[", life_answers);
            for (signed life_x = 0; life_x < life_columns; life_x++) {
                fprintf(life_answers, life_x ? ",%d" : "%d", (signed)life_board[life_y][life_x]);
            }
            fputs("]", life_answers);
        }
        fputs("]\n", life_answers);
        fflush(life_answers);
    }
    _Exit(0);
}
