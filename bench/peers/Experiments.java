import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Times both experiments for WEKA's six classifiers, with their defaults, on a sample whose
 * columns are row, the features, class, threat and fold. Reading the file is not timed.
 */
public class Experiments {
  static final String[] CLASSIFIERS = {
    "bayes.BayesNet",
    "functions.SMO",
    "trees.J48",
    "meta.AdaBoostM1 -W weka.classifiers.bayes.BayesNet",
    "meta.AdaBoostM1 -W weka.classifiers.trees.J48",
    "functions.MultilayerPerceptron",
  };

  public static void main(String[] arguments) throws Exception {
    List<String[]> lines = Files.readAllLines(Path.of(arguments[0])).stream().map(l -> l.split(",")).toList();
    List<String[]> rows = lines.subList(1, lines.size());
    int fold = lines.get(0).length - 1, threat = fold - 1, label = fold - 2;
    Instances table = table(lines.get(0), rows, label, threat);
    List<Predicate<String[]>> withheld = new ArrayList<>();
    values(rows, fold).forEach(v -> withheld.add(row -> row[fold].equals(v)));
    values(rows, label).stream().filter(v -> !v.equals("normal")).forEach(v -> withheld.add(row -> row[label].equals(v)));

    long cpu = cpu(), wall = System.nanoTime();
    for (String classifier : CLASSIFIERS) {
      for (Predicate<String[]> tested : withheld) {
        fitAndScore(classifier, table, rows, tested);
      }
      System.err.printf("%.1f CPU-s after %s%n", (cpu() - cpu) / 1e9, classifier);
    }
    System.out.printf("{\"Events\": %d, \"CPU\": %d, \"Wall\": %d}%n", rows.size(), cpu() - cpu, System.nanoTime() - wall);
  }

  static void fitAndScore(String command, Instances table, List<String[]> rows, Predicate<String[]> tested) throws Exception {
    Instances training = new Instances(table, 0), test = new Instances(table, 0);
    for (int i = 0; i < rows.size(); i++) {
      (tested.test(rows.get(i)) ? test : training).add(table.instance(i));
    }
    String[] options = Utils.splitOptions(command);
    String name = "weka.classifiers." + options[0];
    options[0] = "";
    Classifier classifier = Classifier.forName(name, options);
    classifier.buildClassifier(training);
    for (int i = 0; i < test.numInstances(); i++) {
      classifier.distributionForInstance(test.instance(i));
    }
  }

  static Instances table(String[] header, List<String[]> rows, int label, int threat) {
    FastVector attributes = new FastVector();
    for (int column = 1; column < label; column++) {
      boolean numeric = Character.isDigit(rows.get(0)[column].charAt(0));
      attributes.addElement(numeric ? new Attribute(header[column]) : nominal(header, rows, column));
    }
    attributes.addElement(nominal(header, rows, threat));
    Instances table = new Instances("sample", attributes, rows.size());
    table.setClassIndex(attributes.size() - 1);
    for (String[] row : rows) {
      double[] cells = new double[attributes.size()];
      for (int i = 0; i < cells.length; i++) {
        String cell = row[i == table.classIndex() ? threat : i + 1];
        cells[i] = table.attribute(i).isNominal() ? table.attribute(i).indexOfValue(cell) : Double.parseDouble(cell);
      }
      table.add(new Instance(1, cells));
    }
    return table;
  }

  static Attribute nominal(String[] header, List<String[]> rows, int column) {
    FastVector categories = new FastVector();
    values(rows, column).forEach(categories::addElement);
    return new Attribute(header[column], categories);
  }

  static List<String> values(List<String[]> rows, int column) {
    return rows.stream().map(row -> row[column]).distinct().sorted().toList();
  }

  static long cpu() {
    return ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime();
  }
}
