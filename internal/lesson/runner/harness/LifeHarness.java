import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringTokenizer;

/** The harness for Java. Its arguments are the learner's class, its method, and the order of order.go. */
class LifeHarness {
    private static final int STATUS_NO_FUNCTION = 3;
    private static final int MAX_PRINTING_CELLS = 1000;
    private static final int MAX_FRAMES = 8;

    public static void main(String[] arguments) throws Exception {
        Class<?> owner = Class.forName(arguments[0], false, LifeHarness.class.getClassLoader());
        Method function = Arrays.stream(owner.getDeclaredMethods())
            .filter(method -> method.getName().equals(arguments[1]) && takesBoard(method))
            .min(Comparator.comparing(Method::getParameterCount))
            .orElse(null);
        if (function == null) {
            System.exit(STATUS_NO_FUNCTION);
        }
        function.setAccessible(true);
        try {
            answer(function, arguments[2]);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            fail(thrown.getCause());
        } catch (NoSuchMethodException lacking) {
            System.err.println(owner.getSimpleName() + " needs a constructor with no parameters, or gameOfLife must be static.");
            System.exit(1);
        }
        Runtime.getRuntime().halt(0); // the learner's threads are not waited for
    }

    /** Tells whether a method takes a board, and perhaps its rows and columns. */
    private static boolean takesBoard(Method method) {
        List<Class<?>> parameters = Arrays.asList(method.getParameterTypes());
        return parameters.equals(Arrays.asList(int[][].class))
            || parameters.equals(Arrays.asList(int[][].class, int.class, int.class))
            || parameters.equals(Arrays.asList(int.class, int.class, int[][].class));
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instanceOf(type.getEnclosingClass())) : constructor.newInstance();
    }

    private static void answer(Method function, String order) throws Exception {
        StringTokenizer numbers = new StringTokenizer(new String(Files.readAllBytes(Paths.get("boards"))));
        PrintStream answers = new PrintStream("answers", "UTF-8");
        answers.println(function.getDeclaringClass().getSimpleName() + "." + function.getName());
        answers.flush();
        while (numbers.hasMoreTokens()) {
            int rows = Integer.parseInt(numbers.nextToken());
            int columns = Integer.parseInt(numbers.nextToken());
            int[][] board = new int[rows][columns];
            for (int[] row : board) {
                Arrays.setAll(row, x -> Integer.parseInt(numbers.nextToken()));
            }
            if (rows * columns > MAX_PRINTING_CELLS) {
                System.out.close();
            }
            Object solution = Modifier.isStatic(function.getModifiers()) ? null : instanceOf(function.getDeclaringClass());
            Object[] given = {board, rows, columns};
            String digits = function.getParameterCount() == 1 ? "0" : order;
            function.invoke(solution, digits.chars().mapToObj(digit -> given[digit - '0']).toArray());
            answers.println(Arrays.deepToString(board));
            answers.flush();
        }
    }

    /** Prints an exception with the learner's part of its stack, and ends the program. */
    private static void fail(Throwable thrown) {
        System.err.println(thrown);
        Arrays.stream(thrown.getStackTrace())
            .filter(frame -> !frame.getClassName().matches("(LifeHarness|jdk|sun|java\\.lang\\.reflect)\\b.*"))
            .limit(MAX_FRAMES)
            .forEach(frame -> System.err.println("    at " + frame));
        Runtime.getRuntime().halt(1);
    }
}
