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

/** Stands in for Java's generators, as docs/random.md describes. steering.cpp points programs at it. */
@SuppressWarnings({"serial", "this-escape"})
public final class GraderDraws {
  private static final String SETTING = System.getenv().getOrDefault("GRADER_RAND", "");
  private static final boolean IS_A_LIST = !SETTING.isEmpty() && Character.isDigit(SETTING.charAt(0));
  private static final String LISTED = IS_A_LIST ? SETTING : System.getenv("GRADER_DRAWS");
  private static final String[] VALUES = LISTED == null ? null : LISTED.split(",");
  private static final int REMEMBERED = 64;
  /** By a generator's state, so that one that is seeded again as before repeats itself. */
  private static final Map<Long, Long> GIVEN = new HashMap<>();
  private static final Random SEEDS =
      new Random(Long.parseLong(System.getenv().getOrDefault("GRADER_CLOCK", "1700000000")));
  private static final Plain SHARED = new Plain();
  private static int count;
  private static boolean hasReportedChance;

  private GraderDraws() {}

  private static synchronized long take(long state) {
    Long value = GIVEN.get(state);
    if (value == null)
      value = Long.valueOf(VALUES[count++ % VALUES.length]);
    if (GIVEN.size() < REMEMBERED)
      GIVEN.put(state, value);
    return value;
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

    /**
     * Values that are all small were meant for a program that scales its fraction, and here that was not
     * seen.
     */
    private double fraction() {
      boolean areAllSmall = IS_A_LIST;
      for (String value : VALUES) areAllSmall &= Long.parseLong(value) < 1 << 20;
      if (areAllSmall)
        reportChance();
      return draw() / 0x1p31;
    }

    private long draw() {
      return take((long) next(32) << 32 ^ next(32));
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
      return isSteered() ? fraction() : super.nextDouble();
    }

    @Override
    public float nextFloat() {
      return isSteered() ? (int) (fraction() * 0x1p24) / 0x1p24f : super.nextFloat();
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

    /** Once multiplied by a whole size, it falls in the step that nextInt(size) would give. */
    public double fractionOf(double size) {
      if (size < 2 || size % 1 != 0 || !isSteered())
        return nextDouble();
      double step = draw() % size;
      return (step + (step + 0.5) / size) / size;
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

  public static Plain shared() {
    return SHARED;
  }

  public static SecureRandom inPlaceOf(SecureRandom real) {
    return new Secure();
  }

  /** The `nextDouble()` of a program that is about to multiply it. */
  public static double fractionOf(Object generator, double size) {
    if (generator instanceof Secure)
      return ((Secure) generator).plain.fractionOf(size);
    return generator instanceof Plain ? ((Plain) generator).fractionOf(size)
                                      : ((Random) generator).nextDouble();
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, SHARED);
  }

  public static void shuffle(List<?> list, Random generator) {
    Collections.shuffle(list, generator);
  }
}
