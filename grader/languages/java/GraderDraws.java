package grader_support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Stands in for Java's generators, as docs/random.md describes. steering.cpp points class files at it. */
@SuppressWarnings({"serial", "this-escape"})
public final class GraderDraws {
  private static final String SETTING = System.getenv().getOrDefault("GRADER_RAND", "");
  private static final boolean IS_A_LIST = !SETTING.isEmpty() && Character.isDigit(SETTING.charAt(0));
  private static final String LISTED = IS_A_LIST ? SETTING : System.getenv("GRADER_DRAWS");
  private static final String[] VALUES = LISTED == null ? null : LISTED.split(",");
  /** A token is this plus an index of VALUES, times the unit. A float holds it exactly. */
  private static final int FIRST_TOKEN = 10_368_889;
  private static final double TOKEN_UNIT = -0x1p100;
  private static final int REMEMBERED = 64;
  /** By a generator's state, so that one that is seeded again as before repeats itself. */
  private static final Map<Long, Integer> GIVEN = new HashMap<>();
  private static final Random SEEDS =
      new Random(Long.parseLong(System.getenv().getOrDefault("GRADER_CLOCK", "1700000000")));
  private static final LocalRandom SHARED = new LocalRandom();
  private static int count;
  private static boolean hasReportedChance;

  private GraderDraws() {}

  private static synchronized int take(long state) {
    Integer index = GIVEN.get(state);
    if (index == null)
      index = count++ % VALUES.length;
    if (GIVEN.size() < REMEMBERED)
      GIVEN.put(state, index);
    return index;
  }

  private static void reportChance() {
    if (hasReportedChance)
      return;
    hasReportedChance = true;
    try {
      new File(System.getenv("HOME"), ".grader-chance").createNewFile();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static boolean isTheTime(long seed) {
    return Math.abs(seed - System.currentTimeMillis()) < 86_400_000L
        || Math.abs(seed - System.currentTimeMillis() / 1000) < 86_400L
        || seed == (int) System.currentTimeMillis()
        || (seed > 1_000_000_000L && Math.abs(seed - System.nanoTime()) < 1_000_000_000L);
  }

  public static class Plain extends Random {
    // Not set here, since Random's constructor calls setSeed() first.
    private boolean hasOwnSeed;
    private boolean isBusy;

    public Plain() {
      super(SEEDS.nextLong());
      hasOwnSeed = false;
    }

    public Plain(long seed) {
      super(seed);
    }

    @Override
    public synchronized void setSeed(long seed) {
      hasOwnSeed = !isTheTime(seed);
      // The time in nanoseconds goes by all that has read it so far.
      boolean isRepeatable = hasOwnSeed
          || (System.getenv("GRADER_CLOCK") != null && !IS_A_LIST
              && Math.abs(seed - System.nanoTime()) > 1_000_000_000L);
      super.setSeed(isRepeatable ? seed : SEEDS.nextLong());
    }

    private boolean isSteered() {
      if (SETTING.isEmpty() || isBusy || (hasOwnSeed && !IS_A_LIST))
        return false;
      if (VALUES == null)
        reportChance();
      return VALUES != null;
    }

    /** Random has these methods only from Java 17, so they are looked up by name. */
    private long unsteered(String method, Class<?> type, Number origin, Number bound) {
      if (origin.longValue() >= bound.longValue())
        throw new IllegalArgumentException("bound must be greater than origin");
      Random same = new Random() {
        @Override
        protected int next(int bits) {
          return Plain.this.next(bits);
        }
      };
      try {
        return ((Number) Random.class.getMethod(method, type, type).invoke(same, origin, bound)).longValue();
      } catch (ReflectiveOperationException missing) {
        return origin.longValue() + Math.floorMod(same.nextLong(), bound.longValue() - origin.longValue());
      }
    }

    private int drawIndex() {
      return take((long) next(32) << 32 ^ next(32));
    }

    private long draw() {
      return Long.parseLong(VALUES[drawIndex()]);
    }

    private double token() {
      return (FIRST_TOKEN + drawIndex()) * TOKEN_UNIT;
    }

    @Override
    public int nextInt() {
      return isSteered() ? (int) draw() : super.nextInt();
    }

    @Override
    public int nextInt(int bound) {
      return bound > 0 && isSteered() ? (int) (draw() % bound) : super.nextInt(bound);
    }

    public int nextInt(int origin, int bound) {
      return bound > origin && isSteered() ? (int) (origin + draw() % ((long) bound - origin))
                                           : (int) unsteered("nextInt", int.class, origin, bound);
    }

    @Override
    public long nextLong() {
      return isSteered() ? draw() : super.nextLong();
    }

    public long nextLong(long bound) {
      return nextLong(0, bound);
    }

    public long nextLong(long origin, long bound) {
      return bound - origin > 0 && isSteered() ? origin + draw() % (bound - origin)
                                               : unsteered("nextLong", long.class, origin, bound);
    }

    @Override
    public boolean nextBoolean() {
      return isSteered() ? draw() % 2 == 1 : super.nextBoolean();
    }

    @Override
    public double nextDouble() {
      return isSteered() ? plain(token()) : super.nextDouble();
    }

    @Override
    public float nextFloat() {
      return isSteered() ? plain((float) token()) : super.nextFloat();
    }

    /** It draws until a number suits it, which with a list may be for ever. */
    @Override
    public synchronized double nextGaussian() {
      if (isSteered())
        reportChance();
      isBusy = true;
      double number = super.nextGaussian();
      isBusy = false;
      return number;
    }

    @Override
    public IntStream ints(int origin, int bound) {
      return isSteered() ? IntStream.generate(() -> nextInt(origin, bound)) : super.ints(origin, bound);
    }

    @Override
    public IntStream ints(long size, int origin, int bound) {
      return isSteered() ? ints(origin, bound).limit(size) : super.ints(size, origin, bound);
    }
  }

  /** Before Java 17, only ThreadLocalRandom has these methods. */
  public static final class LocalRandom extends Plain {
    public static LocalRandom current() {
      return SHARED;
    }

    public double nextDouble(double bound) {
      return nextDouble(0, bound);
    }

    public double nextDouble(double origin, double bound) {
      if (!(origin < bound))
        throw new IllegalArgumentException("bound must be greater than origin");
      return origin + nextDouble() * (bound - origin);
    }
  }

  public static class Secure extends SecureRandom {
    private final Plain plain = new Plain();

    public Secure() {}

    public Secure(byte[] seed) {}

    @Override
    public void nextBytes(byte[] bytes) {
      plain.nextBytes(bytes);
    }

    @Override
    public int nextInt() {
      return plain.nextInt();
    }

    @Override
    public int nextInt(int bound) {
      return plain.nextInt(bound);
    }

    public int nextInt(int origin, int bound) {
      return plain.nextInt(origin, bound);
    }

    @Override
    public long nextLong() {
      return plain.nextLong();
    }

    @Override
    public boolean nextBoolean() {
      return plain.nextBoolean();
    }

    @Override
    public double nextDouble() {
      return plain.nextDouble();
    }

    @Override
    public IntStream ints(int origin, int bound) {
      return plain.ints(origin, bound);
    }

    @Override
    public IntStream ints(long size, int origin, int bound) {
      return plain.ints(size, origin, bound);
    }
  }

  public static Random shared() {
    return SHARED;
  }

  public static SecureRandom inPlaceOf(SecureRandom real) {
    return new Secure();
  }

  public static double random() {
    return SHARED.nextDouble();
  }

  /** Null unless it is steered. A program's own subclass may have another nextDouble(). */
  private static Plain steered(Random generator) {
    Plain ours = generator instanceof Secure ? ((Secure) generator).plain
        : generator instanceof Plain         ? (Plain) generator
                                             : null;
    return ours != null && generator.getClass().getNestHost() == GraderDraws.class && ours.isSteered() ? ours
                                                                                                       : null;
  }

  public static double held() {
    return held(SHARED);
  }

  /** A fraction, or a token for one that times() or plain() is sure to get. */
  public static double held(Random generator) {
    Plain ours = steered(generator);
    return ours == null ? generator.nextDouble() : ours.token();
  }

  public static float heldFloat(Random generator) {
    Plain ours = steered(generator);
    return ours == null ? generator.nextFloat() : (float) ours.token();
  }

  /** Negative unless it is a token. */
  private static long valueOf(double number) {
    double index = number / TOKEN_UNIT - FIRST_TOKEN;
    return VALUES != null && index >= 0 && index < VALUES.length && index % 1 == 0
        ? Long.parseLong(VALUES[(int) index])
        : -1;
  }

  /**
   * Values that are all small were meant for a program that scales its fraction, and here that was not seen.
   */
  public static double plain(double number) {
    if (valueOf(number) < 0)
      return number;
    boolean areAllSmall = IS_A_LIST;
    for (String value : VALUES) areAllSmall &= Long.parseLong(value) < 1 << 20;
    if (areAllSmall)
      reportChance();
    return valueOf(number) / 0x1p31;
  }

  public static float plain(float number) {
    return valueOf(number) < 0 ? number : (int) (plain((double) number) * 0x1p24) / 0x1p24f;
  }

  /** A token times a whole size falls in the step that nextInt(size) would give. */
  public static double times(double left, double right) {
    long value = Math.max(valueOf(left), valueOf(right));
    double size = Math.max(left, right);
    if (value < 0 || size < 1 || size % 1 != 0)
      return plain(left) * plain(right);
    return value % size + (value % size + 0.5) / size;
  }

  public static float times(float left, float right) {
    double product = times((double) left, (double) right);
    // Rounding up could reach the next step.
    return valueOf(Math.min(left, right)) >= 0 && (float) product > product ? Math.nextDown((float) product)
                                                                            : (float) product;
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, SHARED);
  }
}
